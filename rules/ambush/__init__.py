"""Ambush: firefights between squads, soldier by soldier."""
