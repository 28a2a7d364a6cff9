"""Game nights, and the members' calendars."""
