"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "upload_progress force_mul battle_mul",
    "players": "upload",
    # A file opens only to whoever sent it, and here that is the GM.
    "gm": "upload_preview upload_rules upload_tracks force_file force_import battle_record",
}
