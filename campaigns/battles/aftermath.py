"""What a report does to units and crews."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from uuid import UUID

from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import MOST_CAPTURES, Capture, Fate, Holder, Report, UnitReport
from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import require_allowed
from campaigns.core.models import Force, Member
from campaigns.core.operation import Operation
from campaigns.core.rights import new_owner, players_of
from campaigns.roster.marks import fitted, layout_for
from campaigns.roster.models import Crew, Unit
from campaigns.roster.pricing import mending_bill
from campaigns.roster.repairs import jobs_for
from campaigns.roster.steps import acquire, crews_of, discharge, pass_track, set_losses, units_of
from rules.chaos import crews, infantry, training
from rules.names import count, listed, upper_first
from rules.refusal import Refusal
from rules.sheets.state import Marks
from rules.units import TROOPS, Damage, Kind, worst
from rules.working import Worked, number

# What a unit that changes sides on the field takes with it.
KEPT_STATE = ("damage", "damaged_items", "spent_ammo", "quirk", "marks")


@dataclass
class Combatant:
    deployment: Deployment
    unit: Unit
    crew: Crew
    row: UnitReport
    bill_before: int
    saved: int = 0
    xp: Worked | None = None
    victims: Sequence[str] = ()
    damage_before: str = Damage.NONE

    def field(self, name: str) -> str:
        return f"{self.unit.pk}-{name}"


def _check(each: Combatant) -> None:
    unit, crew, row = each.unit, each.crew, each.row
    for name in ("wounds", "kills", "edge", "casualties", "damaged_suits", "damaged_items", "bonus_xp"):
        if getattr(row, name) < 0:
            raise Refusal(f"A figure for {unit} is below 0.", field=each.field(name))
    if row.edge > crew.edge:
        raise Refusal(f"{crew} had only {crew.edge} Edge to spend.", field=each.field("edge"))
    if row.casualties > (unit.strength if unit.troops else 0):
        raise Refusal(f"{unit} had only {count(unit.strength, 'trooper')}.", field=each.field("casualties"))
    if row.damaged_suits > (unit.strength - row.casualties if unit.kind == Kind.BATTLE_ARMOR else 0):
        raise Refusal(f"{unit} has fewer suits left than that.", field=each.field("damaged_suits"))


def _treat_casualties(op: Operation, combatants: list[Combatant]) -> None:
    platoons = {str(each.unit.pk): each for each in combatants if each.unit.kind == Kind.INFANTRY}
    for medics in platoons.values():
        if "paramedics" not in medics.crew.specializations:
            continue
        if medics.row.treats and medics.row.treats not in platoons:
            raise Refusal("Paramedics treat a platoon that was in this battle.", field=medics.field("treats"))
        patient = platoons.get(medics.row.treats) or max(
            platoons.values(), key=lambda each: each.row.casualties - each.saved
        )
        saves = infantry.paramedic_saves(op.rules, medics.unit.strength - medics.row.casualties)
        if saved := min(saves, patient.row.casualties - patient.saved):
            patient.saved += saved
            op.note(f"The paramedics of {medics.crew} save {count(saved, 'trooper')} of {patient.crew}, free.")


def reported_damage(row: UnitReport) -> Damage:
    """A damaged component is heavy damage, and a unit that cannot move is crippled."""
    implied = [Damage.HEAVY] * bool(row.damaged_items) + [Damage.CRIPPLED] * (row.fate == Fate.IMMOBILE)
    return worst(Damage(row.damage), *implied)


def _damage_unit(op: Operation, each: Combatant) -> None:
    unit, row = each.unit, each.row
    spent = {level: Decimal(unit.spent_ammo.get(level, 0)) + Decimal(tons) for level, tons in row.ammo.items()}
    op.save(
        unit,
        kills=unit.kills + row.kills,
        damaged_items=unit.damaged_items + row.damaged_items,
        spent_ammo=unit.spent_ammo | {level: str(tons) for level, tons in spent.items() if tons},
    )
    if unit.troops:
        casualties = unit.casualties + row.casualties - each.saved
        suits = min(unit.damaged_suits + row.damaged_suits, unit.troopers - casualties)
        set_losses(op, unit, casualties=casualties, damaged_suits=suits)
        return
    damage = worst(Damage(unit.damage), reported_damage(row))
    op.save(unit, damage=damage)
    if row.sheet:
        op.save(unit, marks=fitted(op.rules, layout_for(unit), Marks.from_json(row.sheet), damage).to_json())


def is_lost(fate: str, damage: Damage, holder: str) -> bool:
    if fate in (Fate.LOST, Fate.RECOVERED):
        return fate == Fate.LOST
    return holder == Holder.ENEMY and (damage == Damage.DESTROYED or fate == Fate.IMMOBILE)


def _mark_crew(op: Operation, each: Combatant, damage: Damage, objectives: int, *, forfeit: bool) -> list[str]:
    crew, row = each.crew, each.row
    wounds = 0 if crew.troops else crews.wounds_after(Kind(crew.kind), crew.wounds, row.wounds)
    op.save(crew, wounds=wounds, kills=crew.kills + row.kills, battles=crew.battles + 1, edge=crew.edge - row.edge)
    kills = count(row.kills, "kill") + (f" ({listed(each.victims)})" if each.victims else "")
    parts = [kills] * bool(row.kills) + [f"{row.edge} Edge spent"] * bool(row.edge)
    if wounds >= crews.DEADLY_WOUNDS:
        op.save(each.unit, crew=None)
        op.save(crew, status=Crew.Status.DEAD)
        return [*parts, f"{crew} is killed"]
    if not crew.active:
        return parts
    hurt = [count(row.wounds, "wound") if crew.piloted else "crew hurt"] if row.wounds and not crew.troops else []
    if forfeit:
        return [*hurt, *parts, "no XP"]
    xp = training.battle_xp(op.rules, kills=row.kills, objectives=objectives, damage=damage)
    if row.bonus_xp:
        xp = xp.plus("Awarded by the GM", row.bonus_xp)
    each.xp = xp.titled(crew.name)
    op.show(each.xp)
    op.save(crew, xp_halves=crew.xp_halves + int(xp.value * 2))
    return [*hurt, *parts, f"{number(xp.value)} XP"]


def _condition(row: UnitReport, before: str, damage: Damage) -> str:
    if damage != Damage.NONE and (damage != before or row.damage != Damage.NONE or row.damaged_items):
        return f"{damage} damage" if damage in (Damage.MINOR, Damage.HEAVY) else str(damage)
    return "no new damage" if row.wounds or damage != Damage.NONE else "unharmed"


def _also_spent(row: UnitReport) -> list[str]:
    """The rest of what will be on the repair bill."""
    ammo = sum((Fraction(tons) for tons in row.ammo.values()), Fraction(0))
    parts = {
        f"{count(row.damaged_suits, 'suit')} damaged": row.damaged_suits,
        f"{count(row.damaged_items, 'Experimental item')} hit": row.damaged_items,
        f"{number(ammo)} t of ammunition spent": ammo,
    }
    return [words for words, amount in parts.items() if amount]


def _resolve(op: Operation, each: Combatant, holder: str, objectives: int, *, forfeit: bool) -> None:
    unit, row, damage = each.unit, each.row, Damage(each.unit.damage)
    parts = [_condition(row, each.damage_before, damage)]
    if unit.troops and (row.casualties or row.damaged_suits):
        parts = [f"{unit.strength} of {unit.troopers} troopers left", *["crippled"] * (damage == Damage.CRIPPLED)]
    parts += _also_spent(row)
    if unit.troops and damage == Damage.DESTROYED:
        discharge(op, unit, Unit.Status.WIPED_OUT)
        parts = ["wiped out"]
    elif is_lost(row.fate, damage, holder):
        discharge(op, unit, Unit.Status.LOST)
        parts = ["lost to the enemy"]
        damage = worst(damage, Damage.CRIPPLED)
    result = ", ".join([*parts, *_mark_crew(op, each, damage, objectives, forfeit=forfeit)])
    died, lost = each.crew.status == Crew.Status.DEAD, not unit.active
    op.save(each.deployment, open=False, result=upper_first(result), crew_died=died, unit_lost=lost)
    op.note(f"{each.deployment}: {result}.", grave=died or lost)


def bar_to_capturing(design: Design) -> str:
    return f"{design} cannot be kept: platoons and squads are people, not salvage." if design.kind in TROOPS else ""


def check_captures(op: Operation, battle: Battle, report: Report) -> None:
    if len(report.captures) > MOST_CAPTURES:
        raise Refusal(f"A report lists {MOST_CAPTURES} captured units at most.")
    if report.captures and battle.opponent_id:
        raise Refusal("Between players, salvage follows from the other side's own rows.")
    if report.captures and report.holder != Holder.US:
        raise Refusal("Only the side that holds the field keeps captured units.", field="holder")
    for capture in report.captures:
        require_allowed(op.campaign, capture.design)
        if bar := bar_to_capturing(capture.design):
            raise Refusal(bar)


def captor_of(op: Operation, force: Force, capture: Capture) -> Member | None:
    """The player whom the report names, if they still play the force."""
    return new_owner(op, force, next((each for each in players_of(op, force) if str(each.pk) == capture.owner), None))


def capture_origin(battle: Battle) -> str:
    return f"Captured at {battle}"


def _take_captures(op: Operation, force: Force, battle: Battle, report: Report) -> None:
    check_captures(op, battle, report)
    for capture in report.captures:
        design, owner = capture.design, captor_of(op, force, capture)
        acquire(op, force, design.figures(), origin=capture_origin(battle), owner=owner, **capture.state)
        whose = f" It belongs to {owner}." if len(players_of(op, force)) > 1 else ""
        op.note(f"Captured: {design}, {'undamaged' if capture.damage == Damage.NONE else capture.damage}.{whose}")


def take_damage(op: Operation, force: Force, battle: Battle, report: Report) -> list[Combatant]:
    """The first step of a report: one side's units take their damage, and spend their ammunition."""
    units = {unit.pk: unit for unit in units_of(op, force)}
    people = {crew.pk: crew for crew in crews_of(op, force)}
    combatants = [
        Combatant(
            each, unit, people[each.crew_id], report.rows.get(str(unit.pk), UnitReport()), mending_bill(op.rules, unit)
        )
        for each in op.rows(Deployment, battle=battle)
        if (unit := units.get(each.unit_id))
    ]
    for each in combatants:
        _check(each)
        each.victims = [victim.name for victim in report.victims if victim.by == str(each.unit.pk)]
        each.damage_before = each.unit.damage
    _treat_casualties(op, combatants)
    for each in combatants:
        _damage_unit(op, each)
    return combatants


def apply_report(
    op: Operation,
    force: Force,
    battle: Battle,
    report: Report,
    combatants: list[Combatant],
    *,
    objectives: int,
    skirmish: bool,
    forfeit: bool,
) -> None:
    """The second step: one side's wounds, experience and captures; and, but for a skirmish, one track passes for its
    force. A side that must `forfeit` gains no experience, and no track passes for it."""
    for each in combatants:
        _resolve(op, each, report.holder_for(opponent=force.pk == battle.opponent_id), objectives, forfeit=forfeit)
    if not skirmish and not forfeit:
        hurt: set[UUID] = {each.crew.pk for each in combatants if each.row.wounds}
        pass_track(op, force, fought={each.crew.pk for each in combatants}, hurt=hurt)
    _take_captures(op, force, battle, report)
    if skirmish:
        return
    if bill := sum(job.cost.whole for job in jobs_for(op.rules, units_of(op, force), crews_of(op, force))):
        whom = f" {force}" if battle.opponent_id else ""
        op.note(f"Repairing, rearming and healing everything would then cost{whom} {bill:,} {op.campaign.money}.")
