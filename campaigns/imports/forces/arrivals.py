"""From a file's rows to what a force may take of them, with a word on whatever it cannot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any, TypeVar

from campaigns.catalogue.models import Design
from campaigns.core.force_actions import being_entered
from campaigns.core.models import Force, Member
from campaigns.formats.force_cells import name_and_callsign
from campaigns.formats.force_lists import Machine
from campaigns.roster.construction import planning
from campaigns.roster.models import Crew, Unit
from rules.bv import piloting_column
from rules.chaos import infantry
from rules.chaos.crews import DEADLY_WOUNDS, PILOTED
from rules.chaos.training import MAY_HAVE_ABILITIES
from rules.economy import Economy
from rules.names import listed, name_of
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.units import SHIPS, TROOPS, Damage, Kind, RulesLevel
from rules.working import number

LONGEST_PILOT = 80
LONGEST_CALLSIGN = 40
LONGEST_NICKNAME = 60
LONGEST_NOTES = 5000
MOST_XP = 9999
MOST_TONS = 9999
ANTI_MECH = "anti_mech"


class Way(StrEnum):
    """How units join a force as it stands now."""

    BUILT = "built"
    CARRIED_OVER = "carried_over"
    BOUGHT = "bought"
    GIVEN = "given"

    @property
    def as_they_stand(self) -> bool:
        return self in (Way.CARRIED_OVER, Way.GIVEN)


class Choice(StrEnum):
    # Add it, unless the force has it.
    ADD = "add"
    UPDATE = "update"
    ANOTHER = "another"


@dataclass(frozen=True, kw_only=True)
class CrewFigures:
    """None, or empty text, is a figure that the list does not give."""

    pilot: str = ""
    callsign: str = ""
    commander: bool = False
    gunnery: int | None = None
    piloting: int | None = None
    wounds: int | None = None
    abilities: tuple[str, ...] | None = None
    specializations: tuple[str, ...] | None = None
    edge: int | None = None
    xp: Decimal | None = None
    kills: int | None = None
    battles: int | None = None
    crew_size: int | None = None
    crew_notes: str = ""

    @property
    def dead(self) -> bool:
        return self.wounds == DEADLY_WOUNDS


@dataclass(frozen=True)
class SpareCrew(CrewFigures):
    line: int
    kind: Kind


@dataclass(frozen=True)
class Arrival(CrewFigures):
    """One unit of a list, with its crew."""

    line: int
    design: Design
    choice: str = Choice.ADD
    id: str = ""
    nickname: str = ""
    protomechs: int = planning.FULL_POINT
    crewed: bool = True
    damage: str | None = None
    casualties: int | None = None
    damaged_suits: int | None = None
    damaged_items: int | None = None
    downtime: int | None = None
    spent_ammo: dict[str, str] | None = None
    unit_kills: int | None = None
    quirk: str = ""
    notes: str = ""


Crewed = TypeVar("Crewed", Arrival, SpareCrew)


def way_for(force: Force, economy: Economy, *, has_cp: bool) -> Way:
    """`has_cp` says that the actor plays the force and has CP to spend, as one who joins it later does."""
    if being_entered(force):
        return Way.CARRIED_OVER
    if not economy.has_cp:
        return Way.BOUGHT if force.building else Way.GIVEN
    return Way.BUILT if force.building or has_cp else Way.GIVEN


def same_name(one: str, other: str) -> bool:
    return name_and_callsign(one)[0].casefold() == name_and_callsign(other)[0].casefold() != ""


def already_there(
    arrivals: Sequence[Arrival], units: Sequence[tuple[Unit, str]], owner: Member | None
) -> dict[int, Unit]:
    """For each arrival that the force has, by its place, that unit. `units` come with their crews' names.

    Two players may each own a Wasp, so without a pilot's name only the owner's units count.
    """

    def same_design(arrival: Arrival, unit: Unit) -> bool:
        return arrival.design.name in (unit.name, unit.wanted)

    tests: tuple[Callable[[Arrival, Unit, str], bool], ...] = (
        lambda arrival, unit, _: arrival.id == str(unit.pk),
        lambda arrival, unit, pilot: same_design(arrival, unit) and same_name(arrival.pilot, pilot),
        lambda arrival, unit, pilot: (
            same_design(arrival, unit)
            and (arrival.dead or not (arrival.pilot and pilot))
            and unit.owner_id == (owner and owner.pk)
        ),
    )
    found: dict[int, Unit] = {}
    free = list(units)
    for test in tests:
        for place, arrival in enumerate(arrivals):
            if place not in found and (pair := next((pair for pair in free if test(arrival, *pair)), None)):
                found[place] = pair[0]
                free.remove(pair)
    return found


def _changed(row: Unit | Crew, values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value not in (None, "") and value != getattr(row, name)}


def crew_differences(listed_crew: CrewFigures, crew: Crew) -> dict[str, Any]:
    """The crew's figures that the list gives otherwise."""
    names = ("callsign", "gunnery", "piloting", "wounds", "edge", "xp", "kills", "battles")
    figures = {name: getattr(listed_crew, name) for name in names}
    figures |= {"size": listed_crew.crew_size, "notes": listed_crew.crew_notes}
    held = {"abilities": listed_crew.abilities, "specializations": listed_crew.specializations}
    if crew.kind == Kind.INFANTRY and listed_crew.piloting is not None and listed_crew.specializations is None:
        held["specializations"] = tuple(dict.fromkeys([*crew.specializations, ANTI_MECH]))
    figures |= {
        name: list(keys) for name, keys in held.items() if keys is not None and {*keys} != {*getattr(crew, name)}
    }
    changed = _changed(crew, figures)
    if (
        crew.kind == Kind.INFANTRY
        and crew.piloting is not None
        and ANTI_MECH not in changed.get("specializations", [ANTI_MECH])
    ):
        changed["piloting"] = None
    return changed


def differences(arrival: Arrival, unit: Unit, crew: Crew | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """The figures of the unit, and of its crew, that the list gives otherwise."""
    harm = ("casualties", "damaged_suits") if unit.troops else ("damage",)
    figures = {name: getattr(arrival, name) for name in (*harm, "damaged_items", "downtime", "quirk", "notes")}
    spent = arrival.spent_ammo
    if spent is not None and {level: Decimal(tons) for level, tons in spent.items()} != unit.ammo:
        figures["spent_ammo"] = spent
    of_unit = _changed(unit, figures | {"kills": arrival.unit_kills})
    # A list's dead pilot says nothing of whoever has the unit now.
    if crew is None or not arrival.crewed or (arrival.dead and not same_name(arrival.pilot, crew.name)):
        return of_unit, {}
    return of_unit, crew_differences(arrival, crew)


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
        notes=_prose(machine.notes, notes),
    )
    if design.kind in TROOPS:
        suits = machine.damaged_suits if design.kind == Kind.BATTLE_ARMOR else None
        if (machine.damage_lost or machine.damage not in (None, Damage.NONE)) and not (machine.casualties or suits):
            notes.append("The file gives no count of its losses. Enter them on its own page.")
        return replace(arrival, casualties=machine.casualties, damaged_suits=suits)
    if arrival.dead:
        notes.append(f"{arrival.pilot or 'Its crew'} is dead, so it comes without a crew.")
    return replace(arrival, damage=machine.damage, crewed=arrival.crewed and bool(arrival.pilot or not arrival.dead))


def _starting_fresh(way: Way, arrival: Arrival, machine: Machine, notes: list[str]) -> Arrival:
    design = arrival.design
    if machine.wounds == DEADLY_WOUNDS and design.kind not in TROOPS:
        notes.append(f"{arrival.pilot or 'Its crew'} is dead, so it gets a new crew.")
        arrival = replace(arrival, pilot="", callsign="")
    history = (machine.wounds, machine.xp, machine.kills, machine.battles, machine.downtime, machine.ammo)
    if any(history) or machine.damage not in (None, Damage.NONE):
        notes.append("A new force starts fresh, so its damage, wounds and XP are left out.")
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
