"""The stages of examples/train.py. docs/recipe.md describes them."""
