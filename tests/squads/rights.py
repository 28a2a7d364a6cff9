"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "squads squad squad_sheet ambush_charts ambush_movement ambush_actions firefight firefight_soldier",
    "players": "squad_new firefight_new firefight_join",
    "owner_and_gm": """
        squad_edit squad_disband soldier_add soldier_equip soldier_dismiss firefight_note firefight_outsider
        firefight_take_back firefight_attack firefight_correct
    """,
}
