"""Stylesheets to the computed style and the text of each element."""
