"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "strategic strategic_costs strategic_game strategic_replay strategic_fight",
    "players": "strategic_start strategic_type_costs",
    # Sealed choices, which not even a GM makes for another.
    "owner": "strategic_move strategic_concede strategic_concede_fight strategic_result strategic_ground",
    "gm": "strategic_pass strategic_correct strategic_void_turn strategic_void",
}
