"""Recordings of a site to pack sources."""
