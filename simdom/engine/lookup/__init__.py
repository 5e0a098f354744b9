"""Finding elements by name, selector or visible text, and listing the actions on offer."""
