"""What scouts see, and what hides a force from them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from rules.ruleset import Ruleset
from rules.strategic.costs import Profile
from rules.working import Mark, Worked, number

Named = tuple[str, Profile]


def scouting_points(rules: Ruleset, scouts: Sequence[Named], suites: Iterable[str] = ()) -> Worked:
    """`scouts` left by the enemy's edge. `suites` names the side's other revealed units with a Raven's suite."""
    points, sensors = Worked("Scouting points"), rules["strategic.scouting.sensor_tons"]
    suite = rules["strategic.scouting.suite_probe"]
    for name, each in scouts:
        points = points.plus(f"{name}: cruising MP", each.walk, Mark.PRINTED)
        if each.probe:
            points = points.plus(f"{name}: probe range", each.probe, Mark.PRINTED)
        if each.sensor_tons:
            label = f"{name}: {number(each.sensor_tons)} t of sensors"
            points = points.plus(label, each.sensor_tons // sensors.value, sensors.mark)
    for name in [*(name for name, each in scouts if each.suite), *suites] if scouts else ():
        points = points.plus(f"{name}: EW suite", int(suite), suite.mark)
    return points


def cover_of(rules: Ruleset, profile: Profile) -> int:
    """What revealing one unit counts for."""
    return profile.walk + profile.ecm + profile.suite * int(rules["strategic.scouting.suite_ecm"])


def cover(rules: Ruleset, revealed: Iterable[Named], suites: Iterable[str] = ()) -> Worked:
    """`suites` names the side's scouts with a Raven's suite."""
    worked, suite = Worked("Revealed"), rules["strategic.scouting.suite_ecm"]
    for name, each in revealed:
        jamming = cover_of(rules, each) - each.walk
        label = f"{name}: cruising MP" + (f" + {jamming} ECM" if jamming else "")
        worked = worked.plus(label, each.walk + jamming, Mark.PRINTED)
    for name in suites:
        worked = worked.plus(f"{name}: a scout's EW suite", int(suite), suite.mark)
    return worked


def comms_uses(rules: Ruleset, title: str, units: Iterable[Profile]) -> Worked:
    """Questions, or mapsheets to choose."""
    tons, each = sum((unit.comms_tons for unit in units), Fraction(0)), rules["strategic.scouting.comms_tons"]
    label = f"{number(tons)} t of communication gear ÷ {each}"
    return Worked(title).plus(label, tons / each.value, each.mark).rounded_down()


def average_speed(title: str, units: Sequence[Profile]) -> Worked:
    walk = sum(unit.walk for unit in units)
    return Worked(title, "MP").plus(f"{walk} cruising MP ÷ {len(units)}", Fraction(walk, len(units) or 1))
