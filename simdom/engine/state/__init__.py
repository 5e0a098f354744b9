"""Memory: the compiled pack, an episode's block, values, and tables."""
