"""Pushed updates: one thread in each worker watches the database, and its event loop tells the open tabs."""
