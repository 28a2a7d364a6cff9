"""Artillery, homing missiles, and the strikes of a contract."""

from dataclasses import dataclass

from rules.names import count
from rules.ruleset import Ruleset
from rules.special.hexes import Hex, direction_of
from rules.working import Mark, Worked

# How far from where it lands each clause's strike reaches, and what it does there.
BLASTS = {
    "artillery": (1, "One ground unit there takes 15 in fives, and all others in or next to the hex take 5."),
    "orbital_bombardment": (2, "Everything within two hexes takes 10 in fives."),
}


def artillery_target(
    rules: Ruleset,
    gunnery: int,
    *,
    spotter_gunnery: int | None = None,
    spotter_attacked: bool = False,
    spotted_shots: int = 0,
) -> Worked:
    """`spotted_shots` counts this piece's earlier shots at the hex that had a spotter."""
    base, average = rules["artillery.modifier"], rules["artillery.average_spotter"]
    target = Worked("To hit, on 2d6").plus("Gunnery", gunnery).plus("Artillery", base.value, base.mark)
    if spotter_gunnery is not None:
        label = f"Spotter's Gunnery {spotter_gunnery}, against {average}"
        target = target.plus(label, spotter_gunnery - average.value, average.mark)
        if spotter_attacked:
            busy = rules["artillery.spotter_attacked"]
            target = target.plus("The spotter attacked, and takes as much on its own attacks", busy.value, busy.mark)
    if spotted_shots:
        each = rules["artillery.each_spotted_shot"]
        label = f"{count(spotted_shots, 'earlier spotted shot')} at this hex"
        target = target.plus(label, -spotted_shots * each.value, each.mark)
    return target.rounded_up()


def clause_target(rules: Ruleset, clause: str, modifiers: int = 0) -> Worked:
    needed = rules[f"clause_in_play.{clause}"]
    target = Worked("Needed, on 2d6").plus("The clause", needed.value, needed.mark)
    return (target.plus("The target's movement and terrain", modifiers) if modifiers else target).rounded_up()


@dataclass(frozen=True)
class Scatter:
    hexes: int
    direction: str
    lands: Hex | None

    def __str__(self) -> str:
        return f"{count(self.hexes, 'hex', 'hexes')} {self.direction}" + (f", to {self.lands}" if self.lands else "")


def scatter(aimed: Hex | None, *, target: int, roll: int, face: int) -> Scatter:
    """A miss lands its margin of failure away, where one more die points."""
    margin, direction = target - roll, direction_of(face)
    return Scatter(margin, direction, aimed.moved(direction, margin) if aimed else None)


def homing(rules: Ruleset, distance: int | None) -> tuple[bool, Worked]:
    """Whether an Arrow IV attacks. `distance` is from the target hex to the nearest unit that a friendly TAG has
    designated this turn, if there is one."""
    reach = rules["artillery.homing_reach"]
    spare = Worked("Hexes of reach to spare").plus("From the target hex", reach.value, reach.mark)
    if distance is None:
        return False, spare.note("No unit is designated this turn", Mark.PRINTED)
    spare = spare.plus("To the nearest designated unit", -distance)
    return spare.value >= 0, spare
