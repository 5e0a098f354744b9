"""Milestones, penalties and the verdict."""
