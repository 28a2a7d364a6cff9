"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {"owner_and_gm": "unit_marks"}
