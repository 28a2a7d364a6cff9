"""The in-game date, and the map."""
