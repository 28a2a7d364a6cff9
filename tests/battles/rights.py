"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "battles battle",
    "owner_and_gm": "deploy report agree dispute reopen report_sheet report_enemy_sheet",
    "gm": "report_correct report_together",
}
