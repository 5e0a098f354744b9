"""The expert, which solves any task from its pack's rules."""
