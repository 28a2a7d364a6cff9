"""The Chaos Campaign rules."""
