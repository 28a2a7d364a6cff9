"""What each force should do next, and what waits for each person."""
