"""Reading a force's file, and judging its units' damage with the catalogue's designs."""

import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from campaigns.catalogue.lookup import designs_called
from campaigns.catalogue.models import Design, Figures
from campaigns.core.models import Campaign
from campaigns.formats.cpnx import read_cpnx
from campaigns.formats.cpnx_tree import is_cpnx
from campaigns.formats.force_lists import ForceList, Machine, Section
from campaigns.formats.force_sheets import read_force_sheet
from campaigns.formats.mul import is_mul, read_mul
from campaigns.formats.mul_damage import Blueprint, doubts, harm_of
from campaigns.formats.mul_marks import marks_in
from rules.builds.filed import as_filed
from rules.chaos.crews import DEADLY_WOUNDS
from rules.chaos.crippling import Harm, Verdict, judge
from rules.ruleset import Ruleset
from rules.sheets.printed import layout_of
from rules.sheets.state import Marks
from rules.sheets.verdict import level
from rules.units import TROOPS, Damage, Kind, worst


def read_force(content: bytes) -> ForceList:
    if is_cpnx(content):
        return read_cpnx(io.BytesIO(content))
    return read_mul(content) if is_mul(content) else read_force_sheet(content)


def _misfit(machine: Machine, design: Design) -> bool:
    """The Rhino is a tank and also a 'Mech. Only a QuadVee or a LAM moves as both."""
    converts = design.build.get("config") in ("quadvee", "lam")
    return {machine.kind, design.kind} == {Kind.MECH, Kind.VEHICLE} and not converts


def designs_of(campaign: Campaign | None, machines: list[Machine], also: Iterable[str] = ()) -> dict[str, Design]:
    """By name, with their builds. A namesake of another kind than the file's is passed over."""
    designs = designs_called(campaign, [*(machine.name for machine in machines), *also], build=True)
    misfits = [each for each in machines if each.name in designs and _misfit(each, designs[each.name])]
    for machine in misfits:
        designs.pop(machine.name, None)
    for kind in (Kind.MECH, Kind.VEHICLE):
        designs |= designs_called(campaign, [each.name for each in misfits if each.kind == kind], kind=kind, build=True)
    return designs


def blueprint_of(machine: Machine, figures: Figures | None, design: Design | None) -> Blueprint:
    """With nothing known, it is judged by what all 'Mechs have in common."""
    if figures is None:
        return Blueprint(machine.kind or Kind.MECH)
    build = figures.built or (design.built if design else None)
    layout = layout_of(build) if build and build.kind == figures.kind else None
    filed = as_filed(build) if build else {}
    return Blueprint(Kind(figures.kind), figures.tons, figures.troopers, figures.walk, filed, layout)


@dataclass(frozen=True)
class Judged:
    harm: Harm
    verdict: Verdict
    # Out of the fight only because its pilot is dead, which does not raise the repair bill.
    unmanned: bool
    # None if it has no record sheet.
    marks: Marks | None = None


def judged(rules: Ruleset, machine: Machine, blueprint: Blueprint, *, fallen: bool = False) -> Judged:
    """Under `salvage` a record lists wrecks and live enemies alike. `fallen` says that this cannot be a live enemy."""
    dead = machine.wounds == DEADLY_WOUNDS
    out = fallen and machine.section == Section.SALVAGE
    harm = harm_of(machine, blueprint, wrecked=out and (blueprint.kind in TROOPS or not dead))
    verdict = judge(rules, harm)
    layout = blueprint.layout
    marks = marks_in(machine.state, layout) if layout and machine.state else None
    if layout and marks:
        # The sheet knows which slots are whose, so it may find worse.
        by_sheet = level(rules, layout, marks)
        verdict = verdict if worst(verdict.damage, by_sheet.damage) == verdict.damage else by_sheet
    return Judged(harm, verdict, dead and blueprint.kind not in TROOPS and not verdict.left_behind, marks)


def settle_damage(rules: Ruleset, machine: Machine, design: Design | None) -> str:
    """Give a `.mul`'s unit its damage level, marks and casualties. Returns the reason."""
    if machine.state is None:
        return ""
    blueprint = blueprint_of(machine, design, design)
    result = judged(rules, machine, blueprint, fallen=bool(machine.killer))
    machine.layout, machine.marks = blueprint.layout, result.marks
    machine.casualties = result.harm.casualties if result.harm.kind in TROOPS else None
    machine.damaged_suits = result.harm.damaged_suits or None
    stated, found = machine.damage, result.verdict.damage
    if stated and (found == Damage.NONE or (result.marks is not None and worst(stated, found) != found)):
        return "as Warchest exported it"
    machine.damage_lost = machine.state.incomplete or (result.harm.kind in TROOPS and bool(machine.state.named))
    if machine.damage_lost and result.verdict.damage == Damage.NONE:
        machine.casualties = machine.marks = None
        return "its damage could not be read"
    machine.damage = result.verdict.damage
    return result.verdict.reason


def doubts_about(machine: Machine, design: Design | None) -> list[str]:
    return doubts(machine, blueprint_of(machine, design, design))


def as_json(rules: Ruleset, found: ForceList, designs: Mapping[str, Design]) -> dict[str, object]:
    units, warnings = [], list(found.warnings)
    for machine in found.units:
        design = designs.get(machine.name)
        reason = settle_damage(rules, machine, design)
        machine.kind = Kind(design.kind) if design and machine.state else machine.kind
        units.append(machine.to_json() | ({"reason": reason} if reason else {}))
        warnings += [f"Line {machine.line}, {machine.name}: {doubt}" for doubt in doubts_about(machine, design)]
    more = {
        **{"name": found.name, "date": found.date, "cbills": found.cbills, "ignored_columns": found.ignored_columns},
        "stores": list(map(vars, found.stores)),
        "spare_crews": [crew.to_json() for crew in found.spare_crews],
    }
    given = {name: value for name, value in more.items() if value or value == 0}
    return {"format": found.format, **given, "units": units, "warnings": warnings}
