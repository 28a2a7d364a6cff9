"""What the marks on record sheets add to a report. Where a level and the marks disagree, the worse one stands."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from campaigns.battles.foes import Foe, foes_of
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import Capture, Loss, Report, Sheet, UnitReport
from campaigns.catalogue.models import Figures
from campaigns.core.operation import Operation
from campaigns.roster.marks import layout_for, marks_of
from campaigns.roster.models import Unit
from campaigns.roster.steps import decimal
from rules.ruleset import Ruleset
from rules.sheets import pencil, verdict
from rules.sheets.layout import Layout
from rules.sheets.state import Marks
from rules.sheets.state import Sheet as Played
from rules.units import TROOPS, Damage, RulesLevel, worst


def lasting_layout(figures: Figures) -> Layout | None:
    """Only 'Mechs and vehicles with a build keep marks between games."""
    return None if figures.kind in TROOPS else layout_for(figures)


def _on_top_of(earlier: Marks, marks: Marks) -> Marks:
    """A battle repairs and reloads nothing."""

    def most(name: str) -> dict[str, int]:
        one, other = getattr(earlier, name), getattr(marks, name)
        return {key: max(one.get(key, 0), other.get(key, 0)) for key in one | other}

    return Marks(1, *(most(name) for name in ("armor", "structure", "slots", "spent", "faults")))


def summary_for(rules: Ruleset, layout: Layout, sheet: Sheet, earlier: Marks) -> verdict.Summary:
    """`earlier` is the marks that the unit came with."""
    marks = pencil.within(layout, _on_top_of(earlier, Marks.from_json(sheet)))
    return verdict.summary(rules, layout, Played(marks), earlier)


def tons_text(ammo: Mapping[RulesLevel, Fraction]) -> dict[str, str]:
    return {level.value: f"{decimal(tons).normalize():f}" for level, tons in ammo.items()}


def _level(op: Operation, name: object, entered: str, shown: Damage) -> Damage:
    level = worst(Damage(entered), shown)
    if level != entered != Damage.NONE:
        op.note(f"{name}: its sheet shows {shown}, which stands over {entered}. To lower that, leave its marks out.")
    return level


def _row(op: Operation, unit: Unit, row: UnitReport) -> UnitReport:
    if not (layout := lasting_layout(unit)):
        op.note(f"{unit} has no record sheet to keep marks on, so they are left out.")
        return replace(row, sheet={})
    found = summary_for(op.rules, layout, row.sheet, marks_of(unit))
    worse = worst(Damage(unit.damage), found.damage) != unit.damage
    damage = _level(op, unit, row.damage, found.damage) if worse else row.damage
    return replace(row, damage=damage, ammo=row.ammo or tons_text(found.ammo), sheet=found.marks.to_json())


def _loss(op: Operation, loss: Loss, foe: Foe | None) -> Loss:
    if foe and foe.kind in TROOPS and 0 < foe.strength <= loss.casualties:
        loss = replace(loss, damage=Damage.DESTROYED)
    if not (loss.sheet and foe and (layout := lasting_layout(foe.figures))):
        return replace(loss, sheet={})
    found = summary_for(op.rules, layout, loss.sheet, Marks.from_json(foe.sheet))
    return replace(loss, damage=_level(op, loss.name, loss.damage, found.damage), sheet=found.marks.to_json())


def _capture(op: Operation, capture: Capture, foe: Foe | None, loss: Loss | None) -> Capture:
    """It is taken as the battle left it, with its bins as empty as they are."""
    if foe:
        loss = loss or Loss(foe.id, foe.name)
        if (damage := worst(*map(Damage, (capture.damage, loss.damage, foe.damage)))) != capture.damage:
            op.note(f"{foe} is captured as the battle left it: {damage}.")
        capture = replace(capture, damage=damage, sheet=loss.sheet or foe.sheet)
    if not (capture.sheet and (layout := lasting_layout(capture.design))):
        return replace(capture, sheet={}, ammo={})
    found = summary_for(op.rules, layout, capture.sheet, Marks())
    damage = _level(op, capture.design, capture.damage, found.damage)
    return replace(capture, damage=damage, sheet=found.marks.to_json(), ammo=tons_text(found.ammo))


def with_marks(op: Operation, battle: Battle, report: Report) -> Report:
    """Each sheet's marks as its unit can keep them, with the level and any ammunition that nobody has entered. `op`
    holds the units as they went in."""
    marked = {key for key, row in report.rows.items() if row.sheet}
    deployed = (each.unit_id for each in op.rows(Deployment, battle=battle) if str(each.unit_id) in marked)
    rows = {str(pk): _row(op, op.cache.any(Unit, pk), report.rows[str(pk)]) for pk in deployed}
    foes = {foe.id: foe for foe in foes_of(battle)} if report.losses or report.captures else {}
    losses = tuple(_loss(op, loss, foes.get(loss.foe)) for loss in report.losses)
    left = {loss.foe: loss for loss in losses}
    captures = tuple(_capture(op, each, foes.get(each.foe), left.get(each.foe)) for each in report.captures)
    return replace(report, rows={**report.rows, **rows}, losses=losses, captures=captures)
