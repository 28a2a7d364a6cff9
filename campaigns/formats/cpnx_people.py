"""The people of a MekHQ campaign, and the crews that they make."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from campaigns.formats.cells import quoted, tidy
from campaigns.formats.force_lists import WORST_SKILL, Machine
from campaigns.formats.mul_tree import Node, count_in
from campaigns.formats.sheet import label
from rules.chaos.crews import DEADLY_WOUNDS
from rules.units import TROOPS, Kind

PERSON_TAGS = (
    *("givenname", "surname", "name", "callsign", "primaryrole", "status", "prisonerstatus", "rank", "commander"),
    *("xp", "hits", "injuries", "skill", "ranksystem"),
)
LONGEST_NAME = 80

# The first of these that a role's name holds decides.
_ROLES = {
    **dict.fromkeys(["tech", "mechanic"]),
    **{"protomek": Kind.PROTOMECH, "mekwarrior": Kind.MECH, "lampilot": Kind.MECH},
    **{"vehicle": Kind.VEHICLE, "vtol": Kind.VEHICLE, "aerospace": Kind.FIGHTER, "aircraft": Kind.FIGHTER},
    **{"battlearmo": Kind.BATTLE_ARMOR, "soldier": Kind.INFANTRY, "vessel": Kind.DROPSHIP},
}
# The skills that serve as Gunnery and as Piloting: of each, the first that a person has.
_SKILLS = {
    Kind.MECH: ("gunnerymek", "pilotingmek"),
    Kind.PROTOMECH: ("gunneryprotomek", "gunneryprotomek"),
    Kind.VEHICLE: ("gunneryvehicle", "pilotinggroundvehicle pilotingvtol pilotingnaval"),
    Kind.FIGHTER: ("gunneryaerospace gunneryaircraft", "pilotingaerospace pilotingaircraft"),
    Kind.DROPSHIP: ("gunneryspacecraft", "pilotingspacecraft"),
    Kind.BATTLE_ARMOR: ("gunnerybattlearmor gunnerybattlesuit", "antimekclimbing antimek"),
    Kind.INFANTRY: ("smallarms", "antimekclimbing antimek"),
}
SKILL_NAMES = {name: name for pair in _SKILLS.values() for names in pair for name in names.split()}
_DRIVING = {"vtol": "pilotingvtol", **dict.fromkeys(["naval", "hydrofoil", "submarine"], "pilotingnaval")}
_DEAD = ("kia", "homicide", "wounds", "disease", "accidental", "naturalcauses", "oldage", "suicide")


def text_of(node: Node, tag: str) -> str:
    child = node.first(tag)
    return tidy(child.prose) if child else ""


def key_of(name: str) -> str:
    """Older files spell "Mek" as "Mech"."""
    return re.sub("mech(?!anic)", "mek", label(name))


@dataclass(slots=True)
class Person:
    line: int
    name: str
    callsign: str
    kind: Kind | None
    status: str
    prisoner: bool
    rank: int
    flagged_commander: bool
    has_xp: bool
    # As the file has it.
    hits: str
    injured: bool
    # Level and bonus together. None where they cannot be read.
    skills: dict[str, int | None]
    # By victim and date.
    kills: Counter[int] = field(default_factory=Counter)
    # The code of the ladder in which `rank` is a place.
    rank_system: str = ""

    @property
    def serves(self) -> bool:
        return self.status in ("", "active") and not self.prisoner


def _level(skill: Node) -> int | None:
    parts = [text_of(skill, tag) or "0" for tag in ("level", "bonus")]
    return sum(map(int, parts)) if all(re.fullmatch(r"-?\d{1,2}", part, re.ASCII) for part in parts) else None


def person_of(node: Node) -> Person:
    role = key_of(text_of(node, "primaryrole"))
    skills = ((SKILL_NAMES.get(key_of(text_of(skill, "type"))), skill) for skill in node.all("skill"))
    name = f"{text_of(node, 'givenname')} {text_of(node, 'surname')}".strip() or text_of(node, "name")
    return Person(
        node.line,
        name[:LONGEST_NAME],
        text_of(node, "callsign")[:LONGEST_NAME],
        kind=next((kind for word, kind in _ROLES.items() if word in role), None),
        status=label(text_of(node, "status"))[:LONGEST_NAME],
        prisoner=label(text_of(node, "prisonerstatus")).startswith("prisoner"),
        rank=count_in(text_of(node, "rank")) or 0,
        flagged_commander=text_of(node, "commander").lower() == "true",
        has_xp=text_of(node, "xp") not in ("", "0"),
        hits=text_of(node, "hits")[:LONGEST_NAME],
        injured=any(each.children for each in node.all("injuries")),
        skills={name: _level(skill) for name, skill in skills if name},
        rank_system=text_of(node, "ranksystem")[:LONGEST_NAME],
    )


def _skill(people: Sequence[Person], names: str, targets: Mapping[str, int]) -> int | None:
    """The mean target number of those who have the skill, with halves rounded up."""
    numbers = []
    for person in people:
        if name := next((name for name in names.split() if name in person.skills), None):
            if (level := person.skills[name]) is None or name not in targets:
                return None
            numbers.append(min(max(targets[name] - level, 0), WORST_SKILL))
    return (2 * sum(numbers) + len(numbers)) // (2 * len(numbers)) if numbers else None


def read_skills(
    unit: Machine, gunners: Sequence[Person], drivers: Sequence[Person], targets: Mapping[str, int]
) -> None:
    """A platoon may lack the second skill."""
    shooting, driving = _SKILLS.get(unit.kind or Kind.MECH, _SKILLS[Kind.DROPSHIP])
    if unit.kind == Kind.VEHICLE and unit.state:
        driving = _DRIVING.get(unit.state.movement, "pilotinggroundvehicle")
    gunnery, piloting = _skill(gunners, shooting, targets), _skill(drivers, driving, targets)
    unit.skills_lost = gunnery is None or (piloting is None and unit.kind != Kind.INFANTRY)
    unit.gunnery, unit.piloting = (None, None) if unit.skills_lost else (gunnery, piloting)


def _wounds(person: Person, warnings: list[str]) -> int | None:
    if person.status in _DEAD:
        return DEADLY_WOUNDS
    if not person.serves:
        warnings.append(f"Line {person.line}: MekHQ has {person.name} as {quoted(person.status)}, and not as active.")
    hits = count_in(person.hits or "0")
    if hits is None:
        warnings.append(f"Line {person.line}: the hits, {quoted(person.hits)}, are not a number, and were left out.")
    elif person.injured and not hits:
        warnings.append(f"Line {person.line}: {person.name} has injuries, and no count of wounds. Enter those by hand.")
        return None
    return hits and min(hits, DEADLY_WOUNDS)


def read_crew(unit: Machine, people: Sequence[Person], warnings: list[str]) -> Person:
    """The crew takes the name of its senior living member, who is returned."""
    living = [person for person in people if person.status not in _DEAD] or people
    leader = max(living, key=lambda person: (person.flagged_commander, person.rank))
    unit.pilot, unit.callsign = leader.name, leader.callsign
    if unit.kind not in TROOPS:
        wounds = [_wounds(person, warnings) for person in living]
        unit.wounds = max((each for each in wounds if each), default=None if None in wounds else 0)
    # Several of a crew may record the same kill.
    kills: Counter[int] = Counter()
    for person in people:
        kills |= person.kills
    unit.kills = kills.total()
    return leader
