"""From a file's rows to what a force may take of them, with a word on whatever it cannot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any

from campaigns.catalogue.models import Design
from campaigns.core.force_actions import being_entered
from campaigns.core.models import Force, Member
from campaigns.formats.force_lists import Machine
from campaigns.roster.construction import planning
from campaigns.roster.models import Crew, Unit
from rules.chaos.crews import DEADLY_WOUNDS, PILOTED
from rules.chaos.training import MAY_HAVE_ABILITIES
from rules.names import listed, name_of
from rules.ruleset import Ruleset
from rules.units import TROOPS, Damage, Kind
from rules.working import number

LONGEST_PILOT = 80
LONGEST_NICKNAME = 60
MOST_XP = 9999


class Way(StrEnum):
    """How units join a force as it stands now."""

    BUILT = "built"
    CARRIED_OVER = "carried_over"
    BOUGHT = "bought"
    GIVEN = "given"


class Choice(StrEnum):
    # Add it, unless the force has it.
    ADD = "add"
    UPDATE = "update"
    ANOTHER = "another"


@dataclass(frozen=True)
class Arrival:
    """One unit of a list. None is a figure that the list does not give."""

    line: int
    design: Design
    choice: str = Choice.ADD
    id: str = ""
    nickname: str = ""
    protomechs: int = planning.FULL_POINT
    crewed: bool = True
    pilot: str = ""
    gunnery: int | None = None
    piloting: int | None = None
    wounds: int | None = None
    abilities: tuple[str, ...] | None = None
    edge: int | None = None
    xp: Decimal | None = None
    kills: int | None = None
    damage: str | None = None
    casualties: int | None = None


def way_for(force: Force, *, fortune: bool, has_cp: bool) -> Way:
    """`has_cp` says that the actor plays the force and has CP to spend, as one who joins it later does."""
    if being_entered(force):
        return Way.CARRIED_OVER
    if fortune:
        return Way.BOUGHT if force.building else Way.GIVEN
    return Way.BUILT if force.building or has_cp else Way.GIVEN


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
        lambda arrival, unit, pilot: same_design(arrival, unit) and arrival.pilot.casefold() == pilot.casefold() != "",
        lambda arrival, unit, pilot: (
            same_design(arrival, unit) and not (arrival.pilot and pilot) and unit.owner_id == (owner and owner.pk)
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


def differences(arrival: Arrival, unit: Unit, crew: Crew | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """The figures of the unit, and of its crew, that the list gives otherwise."""

    def changed(row: Unit | Crew, values: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in values.items() if value is not None and value != getattr(row, name)}

    of_unit = changed(unit, {"casualties": arrival.casualties} if unit.troops else {"damage": arrival.damage})
    if crew is None or not arrival.crewed:
        return of_unit, {}
    figures = {name: getattr(arrival, name) for name in ("gunnery", "piloting", "wounds", "edge", "xp", "kills")}
    if arrival.abilities is not None and set(arrival.abilities) != set(crew.abilities):
        figures["abilities"] = list(arrival.abilities)
    return of_unit, changed(crew, figures)


def _printable(text: str, longest: int) -> str:
    return "".join(filter(str.isprintable, text))[:longest].strip()


def _with_abilities(rules: Ruleset, arrival: Arrival, machine: Machine, notes: list[str]) -> Arrival:
    able = arrival.design.kind in MAY_HAVE_ABILITIES
    ours = tuple(ability for ability in machine.abilities or () if able and f"cp.ability.{ability}" in rules)
    dropped = [name_of(ability) for ability in machine.abilities or () if ability not in ours]
    if dropped := dropped + ["Edge"] * bool(machine.edge and not able):
        notes.append(f"Left out, since these rules do not give it to this crew: {listed(dropped)}.")
    return replace(arrival, abilities=None if machine.abilities is None else ours, edge=machine.edge if able else None)


def _as_it_stands(arrival: Arrival, machine: Machine, notes: list[str]) -> Arrival:
    kind, xp, wounds = arrival.design.kind, machine.xp, machine.wounds
    if xp is not None and (xp * 2 % 1 or xp > MOST_XP):
        notes.append(f"Its XP are left out: they come in halves, up to {MOST_XP:,}.")
        xp = None
    arrival = replace(arrival, xp=xp, kills=machine.kills)
    if kind in TROOPS:
        if machine.damage not in (None, Damage.NONE) and not machine.casualties:
            notes.append("The file gives no count of its losses. Enter them on its own page.")
        return replace(arrival, casualties=machine.casualties)
    if wounds == DEADLY_WOUNDS:
        notes.append(f"{machine.pilot or 'Its crew'} is dead, so it comes without a crew.")
        return replace(arrival, damage=machine.damage, crewed=False, pilot="")
    return replace(arrival, damage=machine.damage, wounds=wounds if kind in PILOTED else wounds and 1)


def arrival_of(rules: Ruleset, way: Way, machine: Machine, design: Design) -> tuple[Arrival, list[str]]:
    notes: list[str] = []
    arrival = Arrival(
        machine.line,
        design,
        id=machine.id,
        nickname=_printable(machine.nickname, LONGEST_NICKNAME),
        crewed=machine.crewed,
        pilot="" if machine.pilot == "Unnamed" else _printable(machine.pilot, LONGEST_PILOT),
        gunnery=machine.gunnery,
        piloting=None if design.kind == Kind.INFANTRY else machine.piloting,
    )
    if machine.tons and machine.tons != design.tons and design.kind not in (*TROOPS, Kind.PROTOMECH):
        notes.append(
            f"The file says {machine.tons.normalize():,f} tons, and the design weighs {number(design.spec.tons)}."
        )
    if way != Way.BOUGHT:
        arrival = _with_abilities(rules, arrival, machine, notes)
    if way in (Way.CARRIED_OVER, Way.GIVEN):
        return _as_it_stands(arrival, machine, notes), notes
    if machine.wounds or machine.xp or machine.damage not in (None, Damage.NONE):
        notes.append("A new force starts fresh, so its damage, wounds and XP are left out.")
    return arrival, notes
