"""The campaign's story."""
