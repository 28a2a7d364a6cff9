"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "contracts standings contract contract_sheet",
    "players": "contract_new",
    # Sealed choices, which not even a GM makes for another.
    "owner": "bid pass_bid list borrow lend support clauses reveal more_units allow_more_units",
    "gm": "contract_close league_night contract_void pass_over",
}
