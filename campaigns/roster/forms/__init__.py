"""The roster's forms."""
