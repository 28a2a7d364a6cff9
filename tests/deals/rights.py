"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {"members": "deals", "owner_and_gm": "deal_pay deal_offer deal_accept deal_call_off"}
