"""The shipped site packs, one folder each."""
