"""A pack's tables, from its data files."""
