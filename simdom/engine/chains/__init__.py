"""Episodes that are made of several templates."""
