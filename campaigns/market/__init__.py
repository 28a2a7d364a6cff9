"""Availability rolls, buying, selling and hiring."""
