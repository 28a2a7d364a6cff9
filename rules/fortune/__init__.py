"""Mechwarriors of Fortune: mercenary contracts, and an economy in C-bills."""
