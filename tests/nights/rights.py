"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "nights night night_papers night_answer calendar calendar_revoke",
    "gm": "night_new night_edit night_cancel night_seat night_pair night_table_new night_table night_table_remove",
}
