"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {"gm": "announce announcement_remove discord_standings discord_topics"}
