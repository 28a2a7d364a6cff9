"""The one place to drop a file."""
