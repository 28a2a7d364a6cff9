"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": """
        paper_ledger_csv paper_ledger_xlsx paper_roster_csv paper_roster_xlsx paper_roster paper_track paper_briefing
        paper_report paper_blank paper_unit paper_design paper_force_sheets paper_sheets
    """,
}
