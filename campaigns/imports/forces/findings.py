"""What a record says of one unit, as the cells of its row in the report."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from campaigns.battles.models import Deployment
from campaigns.battles.report import Fate
from campaigns.battles.sheet_fields import sheet_text
from campaigns.catalogue.models import Design, Figures
from campaigns.formats.force_lists import Machine
from campaigns.formats.mul_damage import ammunition_spent, doubts
from campaigns.imports.forces.pairing import Recorded
from campaigns.imports.forces.reading import Judged, blueprint_of, judged
from campaigns.roster.marks import layout_for, marks_of
from campaigns.roster.models import Unit
from rules.chaos.crews import DEADLY_WOUNDS
from rules.chaos.crippling import Verdict, judge_point
from rules.names import count, listed, name_of, upper_first
from rules.ruleset import Ruleset
from rules.sheets import changes
from rules.sheets.state import Marks, Sheet
from rules.sheets.verdict import level as level_of
from rules.sheets.verdict import summary
from rules.units import Damage, Kind, RulesLevel, worst
from rules.working import number

MOST_KILLS = 99
MOST_TONS = 9999
WOUNDS_TO_WITHDRAW = 4


@dataclass
class Finding:
    """`cells` holds only what the record speaks of. An empty one clears what the draft had."""

    verdict: Verdict
    unmanned: bool = False
    cells: dict[str, str] = field(default_factory=dict)
    facts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Notes that ask for a figure, and so go into the report too.
    questions: list[str] = field(default_factory=list)
    # The record has damage that could not be read, and none that could.
    doubtful: bool = False
    marks: Marks | None = None

    @property
    def sheet(self) -> str:
        """Its marks, as the report's cell holds them."""
        return sheet_text(self.marks.to_json()) if self.marks else ""

    @property
    def reason(self) -> str:
        return f"{upper_first(self.verdict.reason)}."

    @property
    def summary(self) -> str:
        level = "" if self.verdict.damage == Damage.NONE else f"{self.verdict.damage}: "
        return " ".join([f"From MegaMek's record, {level}{self.verdict.reason}.", *self.questions])

    def put(self, cell: str, value: object, fact: str = "") -> None:
        self.cells[cell] = str(value) if value else ""
        if value and fact:
            self.facts.append(fact)


def condition_of(
    rules: Ruleset, recorded: Recorded, figures: Figures | None, design: Design | None, *, friend: bool
) -> tuple[Finding, list[Judged]]:
    results = [
        judged(rules, machine, blueprint_of(machine, figures, design), fallen=friend or bool(machine.killer))
        for machine in recorded.machines
    ]
    verdicts = [result.verdict for result in results]
    verdict = judge_point(rules, verdicts) if len(results) > 1 else verdicts[0]
    finding = Finding(verdict, all(result.unmanned for result in results), marks=results[0].marks)
    for machine in recorded.machines:
        finding.questions += doubts(machine, blueprint_of(machine, figures, design))
    if any(machine.state and machine.state.incomplete for machine in recorded.machines):
        finding.questions.append("Some of its damage could not be read. Check it by hand.")
        if verdict.damage == Damage.NONE:
            finding.verdict, finding.doubtful = Verdict(Damage.NONE, "no damage that could be read"), True
    return finding, results


def _wounds(finding: Finding, each: Deployment, machines: list[Machine]) -> None:
    crew, state = each.crew, machines[0].state
    living = [machine.wounds or 0 for machine in machines if machine.wounds != DEADLY_WOUNDS]
    if not living:
        return finding.put("wounds", DEADLY_WOUNDS, f"{crew} is killed")
    total = max(living)
    if not crew.piloted:
        hurt = total > crew.wounds or bool(state and "commander" in state.criticals)
        return finding.put("wounds", int(hurt), "crew hurt")
    # With fewer than the pilot went in with, the game cannot have started from those.
    new = total - crew.wounds if total >= crew.wounds else total
    if crew.wounds and new != total:
        finding.notes.append(f"Of {count(total, 'pilot hit')} in the record, {crew} went in with {crew.wounds}.")
    if total >= WOUNDS_TO_WITHDRAW:
        finding.notes.append("Pilot hits force a withdrawal, but do not raise the repair bill.")
    return finding.put("wounds", new, count(new, "wound"))


def _losses(finding: Finding, each: Deployment, result: Judged) -> None:
    unit, harm = each.unit, result.harm
    # The record counts the suits that are lost, but the troopers who are left.
    full = harm.troopers if unit.kind == Kind.INFANTRY else unit.troopers
    lost = min(max(unit.strength - (full - harm.casualties), 0), unit.strength) if harm.casualties else 0
    if result.verdict.damage == Damage.DESTROYED:
        lost = unit.strength
    finding.put("casualties", lost, f"{lost} in this battle" if unit.casualties else "")
    if unit.kind == Kind.BATTLE_ARMOR:
        finding.put("damaged_suits", min(harm.damaged_suits, unit.strength - lost))


def _sheet(rules: Ruleset, finding: Finding, unit: Unit) -> dict[RulesLevel, Fraction] | None:
    """What the unit went in with stays marked, even if the game was started without it. For a unit that was played
    with the short bins that it has here, this gives the tons that it spent besides."""
    layout, found, start = layout_for(unit), finding.marks, marks_of(unit)
    if not (layout and found):
        return None
    finding.marks = changes.combined(start, found)
    finding.put("sheet", finding.sheet)
    if finding.marks != found:
        finding.notes.append("The record lacks some of the marks that it went in with. Those stay on its sheet.")
        shown = level_of(rules, layout, finding.marks)
        so_far = worst(finding.verdict.damage, Damage(unit.damage))
        if worst(shown.damage, so_far) != so_far:
            finding.verdict = shown
    resumed = all(found.spent.get(key, 0) >= shots for key, shots in start.spent.items())
    return summary(rules, layout, Sheet(found), start).ammo if start.spent and resumed else None


def _ammunition(
    finding: Finding,
    each: Deployment,
    machines: list[Machine],
    design: Design | None,
    marked: dict[RulesLevel, Fraction] | None,
) -> None:
    spent, unknown = dict.fromkeys(RulesLevel, Fraction(0)), []
    for machine in machines:
        tons, names = (
            ammunition_spent(machine, blueprint_of(machine, each.unit, design)) if marked is None else (marked, [])
        )
        spent = {level: min(so_far + tons.get(level, 0), Fraction(MOST_TONS)) for level, so_far in spent.items()}
        unknown += names
    if unknown:
        finding.notes.append(f"Enter by hand any tons spent of {listed(dict.fromkeys(unknown))}.")
    for level, total in spent.items():
        if total or not unknown:
            text = str(Decimal(total.numerator) / total.denominator) if total else ""
            finding.put(f"ammo_{level}", text, f"{number(total)} t of {name_of(level)} ammunition")


def finding_for(
    rules: Ruleset, each: Deployment, recorded: Recorded, design: Design | None, *, friend: bool, enemies: set[str]
) -> Finding:
    """`friend` says that the record was saved on this unit's side, and `enemies` are the ids of the other side."""
    unit, crew, machines = each.unit, each.crew, recorded.machines
    finding, results = condition_of(rules, recorded, unit, design, friend=friend)
    marked = None if finding.doubtful else _sheet(rules, finding, unit)
    damage = finding.verdict.damage
    if unit.troops and not finding.doubtful:
        _losses(finding, each, results[0])
    elif not finding.doubtful:
        finding.put("damage", damage != Damage.NONE and damage)
        finding.put("fate", finding.verdict.immobile and Fate.IMMOBILE, "left immobile")
    if not unit.troops:
        _wounds(finding, each, machines)
    if friend and recorded.first.id and recorded.first.kills is not None:
        kills = min(sum(machine.kills or 0 for machine in machines), MOST_KILLS)
        finding.put("kills", kills, count(kills, "kill"))
    if crew.edge and recorded.known_as and (left := recorded.first.edge) is not None:
        finding.put("edge", max(crew.edge - left, 0), f"{crew.edge - left} Edge spent")
    elif crew.edge and recorded.first.edge_unsure:
        finding.questions.append(
            f"The record shows no Edge for {crew}: either all of it was spent, or the game was played without it. "
            "Enter the Edge spent in the report."
        )
    if not unit.troops:
        _ammunition(finding, each, machines, design, marked)
    if finding.unmanned:
        finding.notes.append("With nobody to move it, it is lost if the enemy holds the field.")
    if recorded.first.picked_up_by in enemies:
        finding.notes.append(f"An enemy picked {crew} up. These rules take no prisoners, so the crew comes home.")
    if friend and recorded.first.section and not recorded.first.id:
        finding.notes.append(
            "The file gives it no kills, since it was not exported from here. Enter them in the report."
        )
    if unit.rules_level == RulesLevel.EXPERIMENTAL and results[0].harm.components:
        finding.notes.append("Enter by hand any Experimental items that were hit.")
    if results[0].harm.integrity and not results[0].harm.full_integrity:
        finding.notes.append(
            f"Its structural integrity is {results[0].harm.integrity}. Under half of full, it is crippled."
        )
    harm, laid_out = results[0].harm, bool(unit.build or (design and design.build))
    if damage == Damage.HEAVY and not laid_out and (harm.components or any(part.gone for part in harm.parts)):
        finding.notes.append("If it has no weapon left, it is crippled. That takes the design's file to tell.")
    return finding
