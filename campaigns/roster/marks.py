"""A unit's record sheet between games. Its damage level is never better than its marks say, and may be worse."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from campaigns.catalogue.models import Figures
from campaigns.roster.models import Unit
from rules.ruleset import Ruleset
from rules.sheets import pencil, verdict
from rules.sheets.layout import Layout
from rules.sheets.printed import layout_of, troop_layout
from rules.sheets.state import Marks
from rules.units import TROOPS, Damage, RulesLevel, worst

MOST_SUITS = 12


def layout_for(figures: Figures) -> Layout | None:
    """None for a kind that has no sheet, or a 'Mech or vehicle with no build."""
    build = figures.built
    if figures.kind not in TROOPS:
        return layout_of(build) if build and build.kind == figures.kind else None
    if not figures.troopers or (figures.kind != "infantry" and figures.troopers > MOST_SUITS):
        return None
    troops = troop_layout(figures.kind, figures.troopers, build.armor.get("trooper") if build else None)
    return replace(troops, walk=figures.walk or 0, jump=figures.jump or 0)


def marks_on(figures: Figures, stored: Mapping[str, Any], casualties: int = 0, damaged_suits: int = 0) -> Marks:
    """For any row that keeps marks, such as an enemy's unit. Those of troops follow from their losses."""
    if not (stored or casualties or damaged_suits) or not (layout := layout_for(figures)):
        return Marks()
    if figures.kind in TROOPS:
        return verdict.marks_of_losses(layout, casualties, damaged_suits)
    return pencil.within(layout, Marks.from_json(stored))


def marks_of(unit: Unit) -> Marks:
    """With no damage level it is whole, and with no ammunition to pay for its bins are full."""
    marks = marks_on(unit, unit.marks, unit.casualties, unit.damaged_suits)
    marks = marks.repaired() if unit.damage == Damage.NONE else marks
    return marks if unit.spent_ammo else marks.rearmed()


def as_stored(tons: Mapping[RulesLevel, Fraction]) -> dict[str, str]:
    """In the form of `Unit.spent_ammo`."""
    return {level.value: str(Decimal(each.numerator) / each.denominator) for level, each in tons.items() if each > 0}


def spent_ammo_for(layout: Layout | None, marks: Marks) -> dict[str, str]:
    """What a unit that joins a force with these marks needs to rearm."""
    return as_stored(verdict.ammunition_spent(layout, marks)) if layout else {}


def fitted(rules: Ruleset, layout: Layout | None, marks: Marks, damage: str) -> Marks:
    """What a unit at this level keeps of these marks. If they show worse damage, they cannot all be right, and only
    its ammunition stays marked."""
    if layout is None or layout.kind in TROOPS:
        return Marks()
    marks = pencil.kept(layout, marks)
    return marks if worst(verdict.level(rules, layout, marks).damage, Damage(damage)) == damage else marks.repaired()


def marks_at(rules: Ruleset, unit: Unit, damage: str, *, rearmed: bool = False) -> dict[str, Any]:
    """The `marks` to save with a new level, or with full bins."""
    if not unit.marks:
        return {}
    marks = marks_of(unit) if damage == unit.damage else fitted(rules, layout_for(unit), marks_of(unit), damage)
    return (marks.rearmed() if rearmed or not unit.spent_ammo else marks).to_json()
