"""From a file's rows to what a force may take of them, with a word on whatever it cannot."""

from dataclasses import replace

from campaigns.catalogue.models import Design
from campaigns.formats.force_lists import Machine
from campaigns.hub.forcefiles.actions import Arrival, Way
from rules.chaos.crews import DEADLY_WOUNDS, PILOTED
from rules.chaos.training import MAY_HAVE_ABILITIES
from rules.names import listed, name_of
from rules.ruleset import Ruleset
from rules.units import TROOPS, Damage, Kind
from rules.working import number

LONGEST_PILOT = 80
LONGEST_NICKNAME = 60
MOST_XP = 9999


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
