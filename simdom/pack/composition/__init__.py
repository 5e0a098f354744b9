"""Putting shared parts, and other packs, into a pack."""
