"""Force Points, and the ratings that turn WP into SP."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from rules.names import count, name_of
from rules.ruleset import Ruleset
from rules.units import SHIPS, Damage, Formation, Kind, RulesLevel, Spec
from rules.working import Mark, Step, Worked


def points(rules: Ruleset, table: str, unit: Spec) -> Step:
    """A unit's row of the `fp` or the `cp` table, which have the same shape."""
    if unit.kind in SHIPS:
        return Step(unit.label, Fraction(0), Mark.OURS)
    if unit.kind == Kind.PROTOMECH:
        each = rules[f"{table}.other.protomech"]
        return Step(f"{unit.label}: {unit.troopers} × {each}", each.value * unit.troopers, each.mark)
    if unit.kind == Kind.INFANTRY:
        figure = rules[f"{table}.other.{unit.grade}_infantry"]
    elif unit.kind == Kind.BATTLE_ARMOR:
        figure = rules[f"{table}.other.battle_armor"]
    else:
        figure = rules[f"{table}.{'vehicle' if unit.kind == Kind.VEHICLE else 'mech'}.{unit.weight_class}"]
    return Step(unit.label, figure.value, figure.mark)


def force_points(rules: Ruleset, units: Iterable[Spec]) -> Worked:
    steps = (
        Step(f"{unit.label}: a wreck", Fraction(0), Mark.OURS)
        if unit.damage == Damage.DESTROYED
        else points(rules, "fp", unit)
        for unit in units
    )
    return Worked("Force Points", "FP", tuple(steps))


@dataclass(frozen=True)
class ForceRating:
    size: Worked
    technology: Worked
    letter: str
    rate: Worked


def force_rating(rules: Ruleset, units: Iterable[Spec], formation: Formation) -> ForceRating:
    counted = [unit for unit in units if unit.damage != Damage.DESTROYED and unit.kind not in SHIPS]
    size = _size_modifier(rules, len(counted), formation)
    technology = _technology(rules, [unit for unit in counted if unit.kind != Kind.INFANTRY])
    percent = technology.whole
    letter = next((key for key in "abcd" if percent >= rules[f"technology.least.{key}"].value), "f")
    multiplier = rules[f"technology.multiplier.{letter}"]
    rate = Worked("SP for each WP", "SP").plus("Size modifier", size.value)
    rate = rate.times(f"Technology rating {letter.upper()} ({percent}%)", multiplier.value, multiplier.mark)
    return ForceRating(size, technology, letter.upper(), rate)


def _size_modifier(rules: Ruleset, units: int, formation: Formation) -> Worked:
    each = rules[f"formation.{formation}"]
    size = Worked("Size modifier").note("Wrecks and ships are not counted", Mark.OURS)
    size = size.plus(f"{count(units, 'unit')} ÷ {each} to a {name_of(formation)}", units / each.value, each.mark)
    return size.rounded_up() if math.ceil(size.value) else size.plus("At least 1", 1)


def _technology(rules: Ruleset, units: list[Spec]) -> Worked:
    working = Worked("Technology percentage", "%").note("Conventional infantry is not counted", Mark.PRINTED)
    if not units:
        return working.plus("No units to count", 0)
    clan = sum(unit.clan for unit in units)
    modern = sum(not unit.clan and unit.rules_level != RulesLevel.INTRODUCTORY for unit in units)
    share = Fraction(100, len(units))
    label = f"Inner Sphere units of Standard rules or above: {modern} of {len(units)}"
    working = working.plus(label, modern * share, Mark.PRINTED)
    weight = rules["technology.weight.clan"]
    working = working.plus(f"Clan units: {clan} of {len(units)}, × {weight}", weight.value * clan * share, weight.mark)
    return working.rounded_down()
