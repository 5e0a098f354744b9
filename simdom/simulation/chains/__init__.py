"""Choosing the templates of a chain, and the draws of them that fit together."""
