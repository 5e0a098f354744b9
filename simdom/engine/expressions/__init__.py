"""The interpreter of a pack's expressions and statements, and its operations."""
