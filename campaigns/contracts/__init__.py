"""Mercenary contracts: sealed bids, force lists and clauses, and their settlement."""
