"""The map: its worlds, who holds them, and where forces stand and have fought."""
