"""Payments and sales between forces."""
