from campaigns.tracker.actions import set_up_game

MOVES = {
    set_up_game: (
        1,
        lambda m: {"name": "Pickup", "first_side": "Blue", "second_side": m.one("Red", "blue"), "turn_limit": 8},
    ),
}
