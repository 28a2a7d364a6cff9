"""Portraits, painted miniatures, emblems and photos."""
