"""A pack's YAML files, read into models with every mistake put at its line."""
