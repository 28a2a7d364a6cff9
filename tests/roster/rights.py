"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "force former build unit crew",
    "owner_and_gm": """
        plan plan_lance ready_made roll_all first_unit submit replan plan_roll plan_book plan_drop return_unit convert
        repairs assign unit_edit refit equip field_guns rebuild crew_edit train specialize dismiss
        lance_new lance_edit lance_dissolve
    """,
    "gm": "add_unit add_crew award_xp unit_correct crew_correct",
}
