"""Generated opposing and allied forces."""
