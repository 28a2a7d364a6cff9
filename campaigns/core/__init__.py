"""Campaigns, members, forces and the one way to change them."""
