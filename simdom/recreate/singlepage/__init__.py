"""Applications whose pages a script builds from JSON: their tables, screens and actions."""
