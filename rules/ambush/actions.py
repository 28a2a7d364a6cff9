"""What a soldier or a vehicle may do with a turn."""

from collections.abc import Iterable

from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.working import Mark, Worked

ACTION_LISTS = {
    "Operations": (
        "Move",
        "Change stance",
        "Pick up or exchange equipment",
        "Drag an inactive soldier",
        "Prepare a launcher",
        "Clear a jammed weapon",
        "Move a captured enemy",
        "Prepare a jetpack",
        "Prepare and use an automedic",
    ),
    "Rounds: combat": (
        "Aimed fire, once, with a personal weapon",
        "Snap fire, twice, with a personal weapon",
        "Indirect fire, once, with a launcher",
        "Assault",
        "Prepare and throw a grenade",
        "Prepare a launcher",
        "Clear a jammed weapon",
        "Remove a live grenade from the hex",
    ),
    "Rounds: movement": (
        "Move (printed as “Movement Two”)",
        "Move and snap fire",
        "Move and charge into an assault",
        "Drag an inactive soldier one hex",
        "Prepare a jetpack",
    ),
    "Rounds: other": ("Pick up or exchange equipment", "Give a turn", "Prepare and use an automedic"),
    "Rounds: small vehicles": ("Move fast", "Move slowly", "Load or unload an inactive soldier"),
}

CREW_ACTIONS = {
    "indirect_fire": "Indirect fire, once, with a launcher",
    "prepare_launcher": "Prepare a launcher",
    "aimed_fire": "Aimed fire, once",
    "snap_fire": "Snap fire, once",
    "move_fast": "Move fast",
    "move_slowly": "Move slowly",
    "change_speed_or_turn": "Speed up, slow down or turn",
    "open_or_close": "Open or close the vehicle",
    "push": "Push a vehicle",
    "crunch": "Crunch a vehicle",
}
WHOLE_CREW = ("open_or_close", "push")


def crew_points(rules: Ruleset, available: int, actions: Iterable[tuple[str, int]]) -> Worked:
    """A large vehicle's turn. The charts do not say how many points a crew has, so the players do."""
    worked = Worked("Crew points")
    for action, times in (each for each in actions if each[1]):
        label = CREW_ACTIONS[action] + (f" × {times}" if times > 1 else "")
        if action in WHOLE_CREW:
            worked = worked.plus(f"{label}: all of them", times * available, Mark.PRINTED)
        elif (figure := rules.figures.get(f"ambush.crew_points.{action}")) is not None:
            worked = worked.plus(label, times * int(figure), figure.mark)
        else:
            worked = worked.note(f"{label}: the chart prints no cost", Mark.PRINTED)
    if worked.value > available:
        raise Refusal(f"That takes {worked.whole} crew points, and the vehicle has {available}.")
    return worked
