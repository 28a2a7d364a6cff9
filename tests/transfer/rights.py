"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "export",
    "gm": "archive campaign_reopen campaign_delete claims claim_renew claim_withdraw",
}
