"""Diagrams of a unit's locations, for the screen and for paper."""
