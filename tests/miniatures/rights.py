"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {"members": "miniatures", "owner_and_gm": "miniatures_edit miniatures_import"}
