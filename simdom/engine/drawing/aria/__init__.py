"""Playwright's snapshot, whose shape depends on what a page holds, so it is settled after drawing.

The page is drawn as `tokens`. `pruning` reads those into a tree, and `lines` writes that as YAML.
Only `finishing` needs an episode, so the rest also runs as plain Python, for a page with none.
"""
