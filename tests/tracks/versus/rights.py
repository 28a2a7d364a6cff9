"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {"owner_and_gm": "challenge", "owner": "seal_deployment", "gm": "versus_pass_over versus_call_off"}
