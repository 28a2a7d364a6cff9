"""Deployment and the after-battle report."""
