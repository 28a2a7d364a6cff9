"""Reads a MekHQ campaign (`.cpnx`, `.cpnx.gz`) as one force. docs/develop/force-files.md describes it."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from typing import IO

from campaigns.formats.cells import BadRow, quoted
from campaigns.formats.cpnx_people import (
    PERSON_TAGS,
    SKILL_NAMES,
    Person,
    key_of,
    person_of,
    read_crew,
    read_skills,
    text_of,
)
from campaigns.formats.cpnx_ranks import FORMATIONS, Formations, Ladder
from campaigns.formats.cpnx_tree import Wanted, records_in
from campaigns.formats.force_lances import name_lances
from campaigns.formats.force_lists import MOST_UNITS, ForceList, Machine
from campaigns.formats.listed import Unreadable
from campaigns.formats.mul import machine_of
from campaigns.formats.mul_tree import Node, count_in
from rules.chaos.crews import DEADLY_WOUNDS
from rules.names import count, listed
from rules.units import SHIPS, TROOPS, Kind

CPNX = "cpnx"
LONGEST_ID = 60
# The most that a campaign may hold of each.
MOST = {"units": MOST_UNITS, "people": 50_000, "kills": 100_000, "slots and seats": 200_000, "formations": 10_000}

_SEATS = ("gunnerid", "driverid", "vesselcrewid")
# The markets hold units and people too, so only these very paths count.
_WANTED: Wanted = {
    "info": ("name", "calendar", "ranksystem"),
    **FORMATIONS,
    "units/unit": ("entity", "formationid", *_SEATS),
    "humanresources/personnel/person": PERSON_TAGS,
    "personnel/person": PERSON_TAGS,
    "skilltypes/skilltype": ("name", "target"),
    "kills/kill": ("pilotid", "killed", "date"),
    "finances/transactions/transaction": ("amount",),
    "finances/transaction": ("amount",),
    "finances/loans/loan": (),
}
_AMOUNT = re.compile(r"(-?\d{1,15}(?:\.\d{1,30})?)(?: CSB)?", re.ASCII)


@dataclass
class _Campaign:
    """What is kept of a file as it is read. Its parts may come in any order."""

    result: ForceList = field(default_factory=lambda: ForceList(CPNX))
    # For each unit, the ids of those in each kind of seat.
    seats: list[dict[str, list[str]]] = field(default_factory=list)
    # For each unit, the id of its formation.
    postings: list[str] = field(default_factory=list)
    formations: Formations = field(default_factory=Formations)
    ladder: Ladder = field(default_factory=Ladder)
    people: dict[str, Person] = field(default_factory=dict)
    targets: dict[str, int] = field(default_factory=dict)
    kills: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    balance: Decimal = Decimal(0)
    balance_unknown: bool = False
    counts: Counter[str] = field(default_factory=Counter)

    def _count(self, what: str, amount: int = 1) -> None:
        self.counts[what] += amount
        if what in MOST and self.counts[what] > MOST[what]:
            raise Unreadable(f"It has more than the limit of {MOST[what]:,} {what} for a MekHQ campaign.")

    def take(self, path: str, node: Node) -> None:
        match node.tag:
            case "info":
                self.result.name, self.result.date = text_of(node, "name"), text_of(node, "calendar")
                self.ladder.take(node)
            case "formation":
                self._count("formations")
                self.formations.take(path, node)
            case "unit":
                self._take_unit(node)
            case "person":
                self._count("people")
                self.people[node["id"][:LONGEST_ID]] = person_of(node)
            case "skilltype":
                name, target = key_of(text_of(node, "name")), count_in(text_of(node, "target"))
                if name in SKILL_NAMES and target is not None:
                    self.targets[name] = target
            case "kill":
                self._count("kills")
                self.kills[text_of(node, "pilotid")[:LONGEST_ID]][
                    hash((text_of(node, "killed"), text_of(node, "date")))
                ] += 1
            case "transaction":
                self._take_money(node)
            case "loan":
                self._count("loans")

    def _take_unit(self, node: Node) -> None:
        self._count("units")
        try:
            if (entity := node.first("entity")) is None:
                raise BadRow("its unit has no design")
            parts = sum(1 + len(each.children) + len(each.attributes) for each in entity.children)
            self._count("slots and seats", len(node.children) + parts)
            self.result.units.append(machine_of(entity, None, self.result.warnings))
            self.seats.append({tag: [each.prose.strip()[:LONGEST_ID] for each in node.all(tag)] for tag in _SEATS})
            self.postings.append(text_of(node, "formationid"))
        except BadRow as fault:
            self.result.warnings.append(f"Line {node.line} was skipped: {fault}.")

    def _take_money(self, node: Node) -> None:
        self._count("transactions")
        if amount := _AMOUNT.fullmatch(text := text_of(node, "amount")):
            self.balance += Decimal(amount[1])
        elif not self.balance_unknown:
            self.balance_unknown = True
            self.result.warnings.append(
                f"Line {node.line}: the amount, {quoted(text)}, is not a number of C-bills, so the money was left out."
            )


def _crew_unit(campaign: _Campaign, unit: Machine, seats: dict[str, list[str]]) -> Person | None:
    warnings, ids = campaign.result.warnings, dict.fromkeys(id_ for tag in _SEATS for id_ in seats[tag])
    unit.crewed, unit.gunnery, unit.piloting, unit.wounds = bool(ids), None, None, None
    people = [campaign.people[id_] for id_ in ids if id_ in campaign.people]
    if missing := len(ids) - len(people):
        unit.skills_lost = True
        warnings.append(f"Line {unit.line}: {unit.name} has {missing} in its crew whom the file does not list.")
    if not people:
        return None
    # Troops and ProtoMechs share their ways of moving with other kinds.
    if unit.kind is None or people[0].kind in (*TROOPS, Kind.PROTOMECH):
        unit.kind = people[0].kind
    gunners, drivers = ([campaign.people[id_] for id_ in seats[tag] if id_ in campaign.people] for tag in _SEATS[:2])
    read_skills(unit, gunners, drivers, campaign.targets)
    if unit.skills_lost:
        warnings.append(f"Line {unit.line}: the file does not give both skills of the crew of {unit.name}.")
    return read_crew(unit, people, warnings)


def _spare_crew(campaign: _Campaign, person: Person) -> Machine | None:
    """One soldier is no platoon, and one sailor no ship's crew."""
    if not person.serves or person.kind in (None, *TROOPS, *SHIPS):
        return None
    crew = Machine("", person.line, kind=person.kind)
    read_skills(crew, [person], [person], campaign.targets)
    if crew.skills_lost:
        return None
    read_crew(crew, [person], campaign.result.warnings)
    return crew


def _mark_commander(led: list[tuple[Machine, Person]]) -> None:
    """Whoever the file marks, or else the one crew member of the highest rank."""
    living = [(crew, person) for crew, person in led if crew.wounds != DEADLY_WOUNDS]
    claims = [(person.flagged_commander, crew.commander, person.rank) for crew, person in living]
    best = max(claims, default=None)
    for crew, _ in led:
        crew.commander = False
    if best and any(best) and claims.count(best) == 1:
        living[claims.index(best)][0].commander = True


def _form_lances(campaign: _Campaign, led: list[tuple[Machine, Person]]) -> None:
    """As in MekHQ, the crew of the highest rank leads a lance. Among equals, none does."""
    units = campaign.result.units
    for unit, posting in zip(units, campaign.postings, strict=True):
        unit.chain = campaign.formations.chains.get(posting, ())
    name_lances(units)
    lances: dict[str, list[tuple[int, Machine]]] = defaultdict(list)
    for crew, person in led:
        crew.rank = campaign.ladder.title(person)
        if crew.lance and person.rank and crew.wounds != DEADLY_WOUNDS:
            lances[crew.lance].append((person.rank, crew))
    for members in lances.values():
        highest = max(rank for rank, _ in members)
        seniors = [crew for rank, crew in members if rank == highest]
        seniors[0].leads = len(seniors) == 1


def _left_out(campaign: _Campaign, others: int, *, xp: bool, untitled: int) -> str:
    parts = [f"{others:,} {'person who is' if others == 1 else 'people who are'} no unit's crew"] * bool(others)
    parts += ["XP, which MekHQ counts on a scale of its own"] * xp
    parts += [f"{count(untitled, 'rank')} that the file gives only as a number"] * bool(untitled)
    parts += [count(campaign.counts["loans"], "loan")] * bool(campaign.counts["loans"])
    return f"Left out: {'; '.join([*parts, listed(['abilities', 'Edge', 'spare parts', 'contracts'])])}."


def read_cpnx(file: IO[bytes]) -> ForceList:
    """Raises `Unreadable` if the file as a whole will not do."""
    campaign = _Campaign()
    for path, node in records_in(file, _WANTED):
        campaign.take(path, node)
    result = campaign.result
    for id_, person in campaign.people.items():
        person.kills = campaign.kills.get(id_, person.kills)
    seated = {id_ for seats in campaign.seats for ids in seats.values() for id_ in ids}
    led = [
        (unit, leader)
        for unit, seats in zip(result.units, campaign.seats, strict=True)
        if (leader := _crew_unit(campaign, unit, seats))
    ]
    idle = [person for id_, person in campaign.people.items() if id_ not in seated]
    for person in idle:
        if len(result.spare_crews) < MOST_UNITS and (crew := _spare_crew(campaign, person)):
            result.spare_crews.append(crew)
            led.append((crew, person))
    _mark_commander(led)
    _form_lances(campaign, led)
    for unit in result.units:
        unit.commander &= unit.crewed
    if campaign.counts["transactions"] and not campaign.balance_unknown:
        result.cbills = round(campaign.balance)
    if not result.units:
        result.warnings.append("It lists no units.")
    del result.warnings[MOST_UNITS:]
    others = len(idle) - len(result.spare_crews)
    untitled = sum(bool(person.rank and not crew.rank) for crew, person in led)
    result.warnings.append(_left_out(campaign, others, xp=any(person.has_xp for _, person in led), untitled=untitled))
    return result
