"""From a file's rows to what a force may take of them, with a word on whatever it cannot."""

from dataclasses import replace
from typing import TypeVar

from campaigns.catalogue.models import Design
from campaigns.formats.force_cells import name_and_callsign
from campaigns.formats.force_lists import Machine
from campaigns.imports.forces.arrivals import ANTI_MECH, Arrival, SpareCrew, Way
from campaigns.roster.marks import spent_ammo_for
from rules.bv import piloting_column
from rules.chaos import infantry
from rules.chaos.crews import DEADLY_WOUNDS, PILOTED
from rules.chaos.training import MAY_HAVE_ABILITIES
from rules.names import listed, name_of
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.units import SHIPS, TROOPS, Damage, Kind, RulesLevel
from rules.working import number

LONGEST_PILOT = 80
LONGEST_CALLSIGN = 40
LONGEST_NICKNAME = 60
LONGEST_RANK = 40
LONGEST_LANCE = 60
LONGEST_NOTES = 5000
MOST_XP = 9999
MOST_TONS = 9999

Crewed = TypeVar("Crewed", Arrival, SpareCrew)


def _printable(text: str, longest: int) -> str:
    return "".join(filter(str.isprintable, text))[:longest].strip()


def _prose(text: str, notes: list[str]) -> str:
    if len(text) > LONGEST_NOTES:
        notes.append(f"Its notes are cut at {LONGEST_NOTES:,} characters.")
    return "".join(letter for letter in text if letter >= " " or letter in "\n\t")[:LONGEST_NOTES].strip()


def _named(crew: Crewed, machine: Machine) -> Crewed:
    bare, callsign = name_and_callsign(machine.pilot)
    name = bare if callsign == machine.callsign else machine.pilot
    return replace(
        crew,
        pilot="" if name == "Unnamed" else _printable(name, LONGEST_PILOT),
        callsign=_printable(machine.callsign, LONGEST_CALLSIGN),
        rank=_printable(machine.rank, LONGEST_RANK),
        commander=machine.commander and machine.wounds != DEADLY_WOUNDS,
        gunnery=machine.gunnery,
        piloting=machine.piloting,
    )


def _with_abilities(rules: Ruleset, crew: Crewed, kind: str, machine: Machine, notes: list[str]) -> Crewed:
    able = kind in MAY_HAVE_ABILITIES
    ours = tuple(ability for ability in machine.abilities or () if able and f"cp.ability.{ability}" in rules)
    dropped = [name_of(ability) for ability in machine.abilities or () if ability not in ours]
    if dropped := dropped + ["Edge"] * bool(machine.edge and not able):
        notes.append(f"Left out, since these rules do not give it to this crew: {listed(dropped)}.")
    return replace(crew, abilities=None if machine.abilities is None else ours, edge=machine.edge if able else None)


def _with_record(crew: Crewed, kind: str, machine: Machine, notes: list[str]) -> Crewed:
    xp, wounds = machine.xp, None if kind in TROOPS else machine.wounds
    if xp is not None and (xp > MOST_XP or xp * 2 % 1):
        notes.append(f"Its XP are left out: they come in halves, up to {MOST_XP:,}.")
        xp = None
    return replace(
        crew,
        xp=xp,
        wounds=wounds if kind in PILOTED or wounds == DEADLY_WOUNDS else wounds and 1,
        kills=machine.kills,
        battles=machine.battles,
        crew_size=machine.crew_size if kind in (*SHIPS, Kind.PROTOMECH) else None,
        crew_notes=_prose(machine.crew_notes, notes),
    )


def _has_anti_mech_skill(machine: Machine, design: Design) -> bool:
    """MegaMek gives a figure to troops that have no such skill."""
    untrained = design.kind == Kind.INFANTRY and machine.piloting == piloting_column(design.kind, design.motive, None)
    return machine.piloting is not None and (not untrained or ANTI_MECH in (machine.specializations or ()))


def _with_training(rules: Ruleset, arrival: Arrival, machine: Machine, notes: list[str]) -> Arrival:
    """A platoon has a second skill only with Anti-'Mech Training, which the file may name or only imply."""
    design, named = arrival.design, machine.specializations
    held = [key for key in named or () if design.kind == Kind.INFANTRY and f"specialization.{key}" in rules]
    if dropped := [name_of(key) for key in named or () if key not in held]:
        notes.append(f"Left out, since these rules do not give it to this crew: {listed(dropped)}.")
    if design.kind != Kind.INFANTRY:
        return arrival
    skill = machine.piloting if _has_anti_mech_skill(machine, design) else None
    gunnery = int(rules["crew.gunnery.regular"]) if machine.gunnery is None else machine.gunnery
    if ANTI_MECH in held and skill is None:
        skill = infantry.anti_mech_skill(design.spec, gunnery)
    elif skill is not None and ANTI_MECH not in held:
        try:
            infantry.specialization_cost(rules, ANTI_MECH, design.spec, gunnery=gunnery, held=len(held))
        except Refusal as refusal:
            notes.append(f"Its Anti-'Mech skill of {skill} is left out. {refusal.message}")
            skill = None
        else:
            held.append(ANTI_MECH)
            notes.append(f"It comes with Anti-'Mech Training, at a skill of {skill}.")
    return replace(arrival, piloting=skill, specializations=None if named is None else tuple(held))


def _spent_ammo(machine: Machine, design: Design, notes: list[str]) -> dict[str, str] | None:
    if machine.ammo is None:
        return None
    if any(tons > MOST_TONS or tons * 1000 % 1 for tons in machine.ammo.values()):
        notes.append(f"Its spent ammunition is left out: that comes in thousandths of a ton, up to {MOST_TONS:,}.")
        return None
    usual = min(RulesLevel(design.rules_level), RulesLevel.STANDARD, key=list(RulesLevel).index)
    return {level or usual.value: f"{tons.normalize():f}" for level, tons in machine.ammo.items() if tons}


def _as_it_stands(rules: Ruleset, arrival: Arrival, machine: Machine, notes: list[str]) -> Arrival:
    design = arrival.design
    arrival = replace(
        _with_training(rules, _with_record(arrival, design.kind, machine, notes), machine, notes),
        downtime=machine.downtime,
        damaged_items=machine.damaged_items,
        spent_ammo=_spent_ammo(machine, design, notes),
        unit_kills=machine.unit_kills,
        quirk=machine.quirk,
        equipment=machine.equipment,
        notes=_prose(machine.notes, notes),
    )
    if design.kind in TROOPS:
        suits = machine.damaged_suits if design.kind == Kind.BATTLE_ARMOR else None
        if (machine.damage_lost or machine.damage not in (None, Damage.NONE)) and not (machine.casualties or suits):
            notes.append("The file gives no count of its losses. Enter them on its own page.")
        return replace(arrival, casualties=machine.casualties, damaged_suits=suits)
    if machine.marks is not None:
        spent = spent_ammo_for(machine.layout, machine.marks) or arrival.spent_ammo
        arrival = replace(arrival, marks=machine.marks, spent_ammo=spent)
    if arrival.dead:
        notes.append(f"{arrival.pilot or 'Its crew'} is dead, so it comes without a crew.")
    return replace(arrival, damage=machine.damage, crewed=arrival.crewed and bool(arrival.pilot or not arrival.dead))


def _starting_fresh(way: Way, arrival: Arrival, machine: Machine, notes: list[str]) -> Arrival:
    design = arrival.design
    if machine.wounds == DEADLY_WOUNDS and design.kind not in TROOPS:
        notes.append(f"{arrival.pilot or 'Its crew'} is dead, so it gets a new crew.")
        arrival = replace(arrival, pilot="", callsign="", rank="")
    history = (machine.wounds, machine.xp, machine.kills, machine.battles, machine.downtime, machine.ammo)
    if any(history) or machine.damage not in (None, Damage.NONE):
        notes.append("A new force starts fresh, so its damage, wounds and XP are left out.")
    if machine.equipment:
        notes.append(f"Its equipment is left out: {listed(map(str, machine.equipment))}.")
    if way == Way.BUILT and design.kind in TROOPS and _has_anti_mech_skill(machine, design):
        left_out = f"Its Anti-'Mech skill of {machine.piloting} is left out."
        if design.kind == Kind.INFANTRY:
            notes.append(f"{left_out} A new platoon has none until it buys Anti-'Mech Training.")
        elif machine.gunnery is None or machine.piloting != infantry.anti_mech_skill(design.spec, machine.gunnery):
            notes.append(f"{left_out} A new squad's is one more than its Gunnery.")
    return replace(arrival, piloting=None) if design.kind == Kind.INFANTRY else arrival


def arrival_of(rules: Ruleset, way: Way, machine: Machine, design: Design) -> tuple[Arrival, list[str]]:
    notes: list[str] = []
    nickname = _printable(machine.nickname, LONGEST_NICKNAME)
    arrival = _named(Arrival(machine.line, design, id=machine.id, nickname=nickname, crewed=machine.crewed), machine)
    lance = _printable(machine.lance or machine.heading, LONGEST_LANCE)
    arrival = replace(arrival, lance=lance, leads=machine.leads and machine.wounds != DEADLY_WOUNDS)
    if machine.tons and machine.tons != design.tons and design.kind not in (*TROOPS, Kind.PROTOMECH):
        notes.append(
            f"The file says {machine.tons.normalize():,f} tons, and the design weighs {number(design.spec.tons)}."
        )
    if way != Way.BOUGHT:
        arrival = _with_abilities(rules, arrival, design.kind, machine, notes)
    if way.as_they_stand:
        return _as_it_stands(rules, arrival, machine, notes), notes
    return _starting_fresh(way, arrival, machine, notes), notes


def spare_crew_of(rules: Ruleset, machine: Machine) -> tuple[SpareCrew, list[str]]:
    notes: list[str] = []
    kind = machine.kind or Kind.MECH
    crew = _with_abilities(rules, _named(SpareCrew(machine.line, kind), machine), kind, machine, notes)
    return _with_record(crew, kind, machine, notes), notes
