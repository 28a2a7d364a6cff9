"""Reads MegaMek's `.mul` force lists and after-battle records. docs/develop/force-files.md describes them."""

import re

from campaigns.formats import limits
from campaigns.formats.cells import BadRow, quoted
from campaigns.formats.force_lances import chain_in, name_lances
from campaigns.formats.force_lists import MOST_UNITS, TOO_MANY, WORST_SKILL, ForceList, Machine, Section, State
from campaigns.formats.listed import Unreadable
from campaigns.formats.mul_state import state_of
from campaigns.formats.mul_tree import Node, count_in, root_tag, tree_of
from campaigns.formats.sheet import label
from campaigns.formats.text import decoded
from rules.chaos.crews import DEADLY_WOUNDS
from rules.units import WEIGHED, Damage, Kind

MUL = "mul"
# What MegaMek gives a unit that has no pilot.
USUAL_SKILLS = (4, 5)
OUR_ABILITIES = {"dodge_maneuver": "dodge"}

_ON_FOOT = re.compile(r"(pilot|me(ch|k)warrior|vehicle crew)$|spacecraft crew from|pods/lifeboats from", re.IGNORECASE)
_KILLED_ON_FOOT = re.compile(r"(pilot|me(ch|k)warrior|vehicle crew|spacecraft crew|pods/lifeboats) ", re.IGNORECASE)
_SUITS = re.compile(r"battle armou?r|\bBA\b|\(sqd ?\d\)", re.IGNORECASE)
_MOVEMENT = {
    **dict.fromkeys(["biped", "quad", "tripod"], Kind.MECH),
    **dict.fromkeys(["leg", "jump", "motorized", "umu", "inf"], Kind.INFANTRY),
    **dict.fromkeys(["track", "wheel", "hover", "vtol", "wige", "naval", "hydro", "sub", "rail", "mag"], Kind.VEHICLE),
    "aero": Kind.FIGHTER,
    "spheroid": Kind.DROPSHIP,
}


def is_mul(content: bytes) -> bool:
    return root_tag(content) in ("unit", "record", "entity")


def _crew(entity: Node) -> Node | None:
    """The pilot, or whoever has the first seat."""
    seats = (seat for crew in entity.all("crew") for seat in crew.all("crewmember"))
    return entity.first("pilot") or min(seats, key=lambda seat: count_in(seat["slot"]) or 0, default=None)


def _kind(entity: Node, name: str, state: State) -> Kind | None:
    """The file names only a way of moving, which troops share with vehicles."""
    moves = next((kind for start, kind in _MOVEMENT.items() if state.movement.startswith(start)), None)
    if entity.first("motive") or entity.first("tcriticals"):
        return Kind.VEHICLE
    if entity.first("structural") or state.integrity is not None:
        return Kind.DROPSHIP if moves == Kind.DROPSHIP else Kind.FIGHTER
    if moves not in (None, Kind.INFANTRY, Kind.VEHICLE):
        return moves
    places = {label(location.prose) for location in entity.all("location")}
    crew = _crew(entity)
    if places & {"men", "troopers", "fieldguns"} or re.search(r"\bplatoon\b", name, re.IGNORECASE):
        return Kind.INFANTRY
    several = moves == Kind.INFANTRY and crew is not None and 1 < (count_in(crew["size"]) or 0) <= 6
    suits = _SUITS.search(name) or any(re.fullmatch(r"(t|trooper)\d", place) for place in places)
    return Kind.BATTLE_ARMOR if several or suits else moves


def _wounds(crew: Node, faults: list[str]) -> int | None:
    text = crew["hits"] or "0"
    wounds = DEADLY_WOUNDS if text.lower() == "dead" else count_in(text)
    if wounds is None:
        faults.append(f"Line {crew.line}: the hits, {quoted(text)}, are not a number or Dead, and were left out.")
    return wounds and min(wounds, DEADLY_WOUNDS)


def _read_skills(unit: Machine, crew: Node, faults: list[str]) -> None:
    gunnery, piloting = count_in(crew["gunnery"]), count_in(crew["piloting"])
    split = [skill for letter in "LMB" if (skill := count_in(crew[f"gunnery{letter}"])) is not None]
    if not crew["gunnery"] and len(split) == 3:
        gunnery = sum(split) // 3
    if gunnery is None or piloting is None or max(gunnery, piloting) > WORST_SKILL:
        unit.skills_lost = True
        faults.append(f"Line {crew.line}: Gunnery and Piloting must each be from 0 to {WORST_SKILL}.")
    else:
        unit.gunnery, unit.piloting = gunnery, piloting


def _read_crew(unit: Machine, crew: Node, faults: list[str]) -> None:
    unit.pilot, unit.pilot_id, unit.wounds = crew["name"], crew["externalId"], _wounds(crew, faults)
    unit.callsign, unit.rank, unit.leads = crew["nick"], crew["warchestRank"], crew.flag("warchestLeads")
    _read_skills(unit, crew, faults)
    named = (
        each.split()[0].lower()
        for each in f"{crew['advantages']}::{crew['warchestAbilities']}".split("::")
        if each.strip()
    )
    unit.abilities = tuple(dict.fromkeys(OUR_ABILITIES.get(name, name) for name in named))
    if crew["edge"]:
        left = re.search(r"\bedge (\d{1,3})\b", crew["edge"], re.ASCII)
        unit.edge, unit.edge_unsure = int(left[1]) if left else None, not left
    if crew["warchestSpecializations"]:
        unit.specializations = tuple(crew["warchestSpecializations"].split("::"))
    if unit.kind == Kind.BATTLE_ARMOR:
        unit.troopers = count_in(crew["size"]) or None


def machine_of(entity: Node, section: Section | None, faults: list[str], *, mekbay: bool = False) -> Machine:
    """Raises `BadRow` if it has no usable name."""
    name = f"{entity['chassis']} {entity['model']}".strip()
    if not entity["chassis"]:
        raise BadRow("its unit has no chassis")
    if len(name) > limits.NAME:
        raise BadRow(f"its name, {quoted(name)}, is longer than {limits.NAME} characters")
    state = state_of(entity, faults, mekbay=mekbay)
    unit = Machine(name, entity.line, entity["externalId"], entity["warchestNickname"], state=state, section=section)
    unit.kind, unit.crewed = _kind(entity, name, state), entity["warchestCrew"] != "none"
    unit.damage = next((level for level in Damage if level == entity["warchestDamage"]), None)
    unit.commander = entity.flag("commander")
    if force := entity.first("force"):
        unit.chain, unit.lance = chain_in(force["force"]), force["warchestLance"]
    if crew := _crew(entity):
        _read_crew(unit, crew, faults)
    elif unit.crewed:
        (unit.gunnery, unit.piloting), unit.wounds = USUAL_SKILLS, 0
    return unit


def _entities(root: Node, warnings: list[str]) -> list[tuple[Node, Section | None]]:
    if root.tag == "entity":
        return [(root, None)]
    found: list[tuple[Node, Section | None]] = []
    for node in root.children:
        if node.tag == "entity":
            found.append((node, None))
        elif node.tag in list(Section):
            found += [(entity, Section(node.tag)) for entity in node.all("entity")]
        elif node.first("entity"):
            warnings.append(
                f"Line {node.line}: the units under {quoted(node.tag)} were skipped, as it is no known section."
            )
    return found


def _rejoin(units: list[Machine], entity: Node, section: Section | None, faults: list[str]) -> None:
    """An ejected pilot is listed a second time, with whatever happened to them on foot."""
    if not (crew := _crew(entity)):
        return
    own = [u for u in units if (u.pilot_id, u.pilot) == (crew["externalId"], crew["name"]) and u.wounds is not None]
    if len(own) == 1:
        own[0].wounds = max(own[0].wounds or 0, _wounds(crew, faults) or 0)
        own[0].picked_up_by, own[0].pilot_section = entity["pickUpId"], section


def _counts_as_kill(victim: Machine) -> bool:
    return victim.kind in (None, *WEIGHED) and not (victim.state and victim.state.emplacement)


def _credit_kills(units: list[Machine], root: Node) -> None:
    """Only 'Mechs, fighters and vehicles count. A victim is named by its design, then a number and its owner."""
    by_id = {unit.id: unit for unit in units if unit.id}
    by_name: dict[str, list[Machine]] = {}
    for unit in units:
        unit.kills = 0
        by_name.setdefault(unit.name, []).append(unit)
    kills = [kill for node in root.all("kills") for kill in node.all("kill")]
    if len(kills) > 2 * MOST_UNITS:
        raise Unreadable(TOO_MANY)
    killers: dict[str, list[str]] = {}
    for kill in kills:
        words = kill["killed"][: 2 * limits.NAME].split()
        names = (" ".join(words[:length]) for length in range(len(words), 0, -1))
        name = next((name for name in names if name in by_name), "")
        killers.setdefault(name, []).append(kill["killer"])
        counts = _counts_as_kill(by_name[name][0]) if name else not _KILLED_ON_FOOT.match(kill["killed"])
        if counts and (killer := by_id.get(kill["killer"])):
            killer.kills = (killer.kills or 0) + 1
    for name, ids in killers.items():
        fallen = [unit for unit in by_name.get(name, ()) if unit.section in (Section.SALVAGE, Section.DEVASTATED)]
        sure = len(fallen) == len(ids) and len(set(ids)) == 1 and ids[0] in by_id
        for unit in fallen:
            unit.named_as_kill, unit.killer = True, ids[0] if sure else ""


def read_mul(content: bytes) -> ForceList:
    """A bad unit becomes a warning. Raises `Unreadable` if the file as a whole will not do."""
    result = ForceList(MUL)
    root = tree_of(decoded(content), result.warnings)
    if root.tag not in ("unit", "record", "entity"):
        raise Unreadable(f"It is XML, but no .mul file: it starts with {quoted(root.tag)}, not unit or record.")
    entities = _entities(root, result.warnings)
    if len(entities) > MOST_UNITS:
        raise Unreadable(TOO_MANY)
    mekbay = root["version"].lower().startswith("mekbay")
    for entity, section in entities:
        try:
            if not _ON_FOOT.match(entity["chassis"]):
                result.units.append(machine_of(entity, section, result.warnings, mekbay=mekbay))
        except BadRow as fault:
            result.warnings.append(f"Line {entity.line} was skipped: {fault}.")
    for entity, section in entities:
        if _ON_FOOT.match(entity["chassis"]):
            _rejoin(result.units, entity, section, result.warnings)
    name_lances(result.units)
    if root.tag == "record":
        _credit_kills(result.units, root)
    if not result.units:
        result.warnings.append("It lists no units.")
    del result.warnings[MOST_UNITS:]
    return result
