"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "designs design design_suggestions tables imported_tables imported_table",
    "players": "design_new design_figures",
    "gm": "table_filing",
}
