"""The rules as calculators that need no sign-in."""
