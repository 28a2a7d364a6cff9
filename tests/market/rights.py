"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "market",
    "owner_and_gm": "buy_rolls ask_unit ask_equipment hire_crew hire_infantry sell offer search_roll search_book",
}
