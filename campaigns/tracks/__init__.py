"""Tracks, their purchase, and Warchest Debt."""
