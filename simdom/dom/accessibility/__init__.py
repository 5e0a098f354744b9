"""Roles, names and states, as Chromium computes them."""
