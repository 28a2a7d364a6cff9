"""Tracks made from mission patterns: one at a time, or as a branching arc."""
