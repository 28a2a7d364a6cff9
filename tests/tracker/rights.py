"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "table game game_log tracker tracker_log",
    "players": "game_new",
    "owner_and_gm": "game_add tracker_add",
}
