"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "pulse stream notifications people approval journal entry ledger",
    "players": "force_new",
    "owner_and_gm": "member_remove force_edit withdraw",
    # A player undoes only their own entries, and the world's is the GM's.
    "gm": """
        settings discord_connect discord_disconnect send_again member_role invite invitation revoke seat decline purse
        grant_cp undo
    """,
}
