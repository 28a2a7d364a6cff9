"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "story story_battle story_charts story_force story_pilots story_memorial story_share",
    "owner_and_gm": "story_write story_take_down",
    "gm": "story_date story_bestow story_withdraw story_publish story_unpublish",
}
