"""Two forces on one track, against each other (ruling 64)."""
