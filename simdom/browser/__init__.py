"""Packs in a real browser, and policies back on real sites."""
