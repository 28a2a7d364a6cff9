"""Ambush squads."""
