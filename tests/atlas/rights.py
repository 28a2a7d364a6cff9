"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "map",
    "owner_and_gm": "force_move",
    "gm": "map_picture world_new world_edit world_remove world_battle",
}
