"""Trying a pack against its recording, and reporting how good it is."""
