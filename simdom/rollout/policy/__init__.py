"""Asking a policy for its replies."""
