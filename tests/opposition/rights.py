"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "opposition opposition_packing enemies enemy",
    "owner_and_gm": "opposition_generate opposition_fit",
    "gm": """
        opposition_add opposition_reroll opposition_reveal opposition_unit_pin opposition_unit_reroll
        opposition_unit_swap opposition_unit_remove opposition_commander opposition_name
        enemy_new enemy_edit enemy_repair
    """,
}
