"""HTML to a tree of nodes."""
