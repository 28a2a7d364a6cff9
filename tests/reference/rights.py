"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "rules calculators glossary rules_export",
    "gm": "rules_change rules_import",
}
