"""Clutter and the pages of glitches, which only a second image of a pack holds.

None of it is among the pack's own pages, so no transition, check or expert rule can match it.
"""
