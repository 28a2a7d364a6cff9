"""Writes a `.mul` force list. Attributes that start with "warchest" hold what MegaMek has no place for."""

import math
import re
from collections.abc import Iterable
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from campaigns.formats.force_lances import chain_text
from campaigns.formats.force_lists import Machine
from campaigns.formats.mul import OUR_ABILITIES
from campaigns.formats.mul_marks import write_marks
from rules.names import listed, name_of
from rules.units import SHIPS, TROOPS, Damage, Kind

VERSION = "0.50.0"
OLD_VERSION = "0.49.3"
TONS_FOR_EACH_OF_A_CREW = 15
# MegaMek also has Range Master and Weapon Specialist, but only with a range or a weapon, which we do not keep.
IN_MEGAMEK = (
    *("blood_stalker", "dodge", "hot_dog", "jumping_jack", "maneuvering_ace", "melee_master", "melee_specialist"),
    *("multi_tasker", "oblique_attacker", "sniper", "tactical_genius"),
)
_THEIR_ABILITIES = {ours: theirs for theirs, ours in OUR_ABILITIES.items()}
# MegaMek spends Edge only where it is told that it may.
_EDGE_USES = ("headhit", "tac", "ko", "explosion", "masc_fails")
_FIGHTER_EDGE_USES = ("aero_alt_loss", "aero_explosion", "aero_ko", "aero_lucky_crit", "aero_nuke_crit")
_SQUAD_SIZE = re.compile(r"\(sqd ?\d\)", re.IGNORECASE)
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_DAMAGE_NOTE = " MegaMek ignores warchestDamage, a damage level. A unit with no marked locations loads intact. "


def _element(parent: Element, tag: str, **attributes: object) -> Element:
    given = {name: _NOT_XML.sub(" ", str(value)) for name, value in attributes.items() if value not in (None, "")}
    return SubElement(parent, tag, given)


def _level(unit: Machine) -> Damage | None:
    """It may be worse than the marks show, so it is written beside them."""
    spelled_out = unit.damage == Damage.NONE or (unit.kind in TROOPS and unit.casualties)
    return None if spelled_out else unit.damage


def _unplaced(unit: Machine) -> Damage | None:
    """A level with no marks to say where the damage is."""
    return None if unit.marks and unit.marks.damaged else _level(unit)


def _unknown_abilities(unit: Machine) -> list[str]:
    return [ability for ability in unit.abilities or () if ability not in IN_MEGAMEK]


def chassis_and_model(chassis: str, unit: Machine, *, old_names: bool = False) -> tuple[str, str]:
    """As MegaMek lists the design. 0.49 calls a blank model "(Standard)", and gives no squad's size."""
    chassis = chassis if chassis and f"{unit.name} ".startswith(f"{chassis} ") else unit.name
    model = unit.name.removeprefix(chassis).strip()
    if old_names:
        # With no design there is no kind, and the whole name stands in the chassis.
        return chassis, _SQUAD_SIZE.sub("", model).strip() or ("(Standard)" if unit.kind else "")
    if unit.kind == Kind.BATTLE_ARMOR and unit.troopers and not _SQUAD_SIZE.search(unit.name):
        model += f"(Sqd{unit.troopers})"
    return chassis, model


def _crew_size(unit: Machine) -> int | None:
    """Told nothing, MegaMek gives any unit a crew of one."""
    if unit.kind == Kind.VEHICLE and unit.tons:
        return math.ceil(unit.tons / TONS_FOR_EACH_OF_A_CREW)
    return unit.troopers if unit.kind == Kind.BATTLE_ARMOR else None


def _write_crew(entity: Element, unit: Machine) -> None:
    known = (_THEIR_ABILITIES.get(ability, ability) for ability in unit.abilities or () if ability in IN_MEGAMEK)
    uses = _FIGHTER_EDGE_USES if unit.kind == Kind.FIGHTER else _EDGE_USES
    _element(
        entity,
        "pilot",
        name=unit.pilot or "Unnamed",
        nick=unit.callsign,
        size=_crew_size(unit),
        gunnery=unit.gunnery,
        piloting=unit.piloting,
        hits=unit.wounds or None,
        externalId=unit.pilot_id,
        advantages="::".join(known),
        edge="::edge_when_".join([f"edge {unit.edge}", *uses]) if unit.edge else None,
        warchestRank=unit.rank,
        warchestLeads="true" if unit.leads else None,
        warchestAbilities="::".join(_unknown_abilities(unit)),
        warchestSpecializations="::".join(unit.specializations or ()),
    )


def _write_chain(entity: Element, unit: Machine, numbers: dict[tuple[str, ...], int]) -> None:
    """`numbers` has each formation of the file so far."""
    chains = (unit.chain[:depth] for depth in range(1, len(unit.chain) + 1))
    text = chain_text(*((chain[-1], numbers.setdefault(chain, len(numbers) + 1)) for chain in chains))
    _element(entity, "Force", force=text, warchestLance=unit.lance)


def _write_losses(entity: Element, unit: Machine) -> None:
    if not (unit.troopers and unit.casualties):
        return
    left = unit.troopers - unit.casualties
    if unit.kind == Kind.INFANTRY:
        _element(_element(entity, "location", index=0), "armor", points=left, type="Internal")
    else:
        for trooper in range(left + 1, unit.troopers + 1):
            _element(entity, "location", index=trooper, isDestroyed="true")


def write_mul(units: Iterable[tuple[str, Machine]], *, old_names: bool = False) -> bytes:
    """Each unit comes with its chassis, and the rest of its name is the model."""
    units = list(units)
    root = Element("unit", version=OLD_VERSION if old_names else VERSION)
    if any(_unplaced(unit) for _, unit in units):
        root.append(Comment(_DAMAGE_NOTE))
    formations: dict[tuple[str, ...], int] = {}
    for chassis, unit in units:
        chassis, model = chassis_and_model(chassis, unit, old_names=old_names)
        entity = _element(root, "entity", chassis=chassis)
        entity.set("model", _NOT_XML.sub(" ", model))
        more = {
            "externalId": unit.id,
            "commander": "true" if unit.commander else None,
            "warchestNickname": _NOT_XML.sub(" ", unit.nickname),
            "warchestDamage": _level(unit),
            "warchestCrew": None if unit.crewed else "none",
        }
        entity.attrib |= {name: str(value) for name, value in more.items() if value}
        if unit.crewed:
            _write_crew(entity, unit)
        if unit.chain:
            _write_chain(entity, unit, formations)
        _write_losses(entity, unit)
        if unit.layout and unit.marks:
            write_marks(entity, unit.layout, unit.marks)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'.encode()


def left_out(unit: Machine) -> list[str]:
    """What MegaMek will not take from the file, and so must be set in its lobby."""
    missing = []
    if level := _unplaced(unit):
        missing.append(f"its {level} damage" if level in (Damage.MINOR, Damage.HEAVY) else f"that it is {level}")
    if abilities := _unknown_abilities(unit):
        missing.append(listed(map(name_of, abilities)))
    if not unit.crewed:
        missing.append("that it has no crew")
    elif unit.kind in SHIPS:
        missing.append("the size of its crew")
    return missing
