"""A page as a semantic tree: its model, its stored form, and the transitions on it."""
