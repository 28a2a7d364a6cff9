"""The damage and ammunition of an `<entity>`, as MegaMek, MekHQ and MekBay write them."""

import re
from contextlib import suppress
from decimal import Decimal

from campaigns.formats.cells import BadRow, number, quoted
from campaigns.formats.force_lists import Location, Slot, State
from campaigns.formats.mul_tree import Node, count_in
from campaigns.formats.sheet import label

_CRITICALS = {"fcs": "fire control", "cic": "fire control", "lifesupport": "life support", "gear": "landing gear"}
_LAYERS = {"": "armor", "front": "armor", "rear": "rear", "internal": "structure"}
# MekBay's numbers for a quad's legs, with their names and MegaMek's numbers.
_QUAD_LEGS = {9: ("frontrightleg", 4), 10: ("frontleftleg", 5), 11: ("rearrightleg", 6), 12: ("rearleftleg", 7)}
# MekBay numbers every location 0 but a 'Mech's, and writes one of these after the tag.
_ABBREVIATIONS = {
    **{"fr": "front", "rs": "right", "ls": "left", "rr": "rear", "tu": "turret", "ft": "turret_2", "ro": "rotor"},
    **{"frrs": "front_right", "frls": "front_left", "rrrs": "rear_right", "rrls": "rear_left"},
    **{"lwg": "left", "rwg": "right", "aft": "aft", "t": "torso", "l": "legs", "mg": "main_gun"},
}
_FIRST_LOCATIONS = ("", "head", "body", "nos", "troopers")


def _count(node: Node, name: str, faults: list[str]) -> int | None:
    """None if the attribute is absent, and also, with a fault, if it is no number."""
    value = count_in(node[name])
    if value is None and node[name].upper() not in ("", "N/A"):
        faults.append(f"Line {node.line} was skipped: its {name}, {quoted(node[name])}, is not a number.")
    return value


def _slot(node: Node, faults: list[str]) -> Slot:
    capacity: Decimal | None = None
    with suppress(BadRow):
        capacity = number(node["capacity"], "capacity", decimal_mark=".")
    lost, shots = node.flag("isDestroyed") or node.flag("isMissing"), _count(node, "shots", faults)
    return Slot(count_in(node["index"]), node["type"][:80], node.flag("isHit"), lost, shots, capacity)


def _location_for(index: int, node: Node, state: State, *, mekbay: bool) -> Location:
    name = label(node.prose)
    if index in _QUAD_LEGS and (name == _QUAD_LEGS[index][0] or state.movement.startswith("quad")):
        index = _QUAD_LEGS[index][1]
    elif index == 0 and re.fullmatch("t[1-6]", name):
        index = int(name[1])
    elif index == 0 and (name in _ABBREVIATIONS or (mekbay and name not in _FIRST_LOCATIONS)):
        return state.named.setdefault(_ABBREVIATIONS.get(name, name), Location())
    return state.locations.setdefault(index, Location())


def _read_armor(node: Node, location: Location, faults: list[str]) -> None:
    text, layer = node["points"], _LAYERS.get(node["type"].lower())
    points = 0 if text.lower() == "destroyed" else count_in(text)
    if points is None and text.upper() != "N/A":
        faults.append(f"Line {node.line} was skipped: its points, {quoted(text)}, are not a number.")
    elif layer is None:
        faults.append(f"Line {node.line} was skipped: its type, {quoted(node['type'])}, is not Rear or Internal.")
    else:
        setattr(location, layer, points)


def _read_location(node: Node, state: State, faults: list[str], *, mekbay: bool) -> None:
    if (index := count_in(node["index"])) is None:
        faults.append(f"Line {node.line} was skipped: its location, {quoted(node['index'])}, is not a number.")
        return
    location = _location_for(index, node, state, mekbay=mekbay)
    location.gone |= node.flag("isDestroyed") or node.first("blownoff") is not None
    location.slots += [_slot(slot, faults) for slot in node.all("slot")]
    for armor in node.all("armor"):
        _read_armor(armor, location, faults)
    if any(each.flag("isHit") for each in node.all("stabilizer")):
        state.criticals["stabilizer"], location.stabilizer_hit = 1, True
    if node.first("breached"):
        state.criticals["hull"] = 1


def _is_emplacement(entity: Node, movement: str) -> bool:
    """MegaMek writes a turret or a bunker as a tank that cannot move, whose one location is its guns."""
    places = {label(location.prose) for location in entity.all("location")}
    return "guns" in places or (movement == "none" and entity.first("motive") is not None and places <= {""})


def state_of(entity: Node, faults: list[str], *, mekbay: bool = False) -> State:
    state, before = State(label(entity["type"])), len(faults)
    for node in entity.children:
        if node.tag == "location":
            _read_location(node, state, faults, mekbay=mekbay)
        elif node.tag in ("tcriticals", "acriticals", "dcriticals"):
            hits = {name: count_in(node[name]) for name in node.attributes}
            state.criticals |= {_CRITICALS.get(name, name): hit or 1 for name, hit in hits.items() if hit != 0}
        elif node.tag == "turretlock":
            state.criticals["turret"] = 1
        elif node.tag == "structural":
            state.integrity = _count(node, "integrity", faults)
        elif node.tag == "motive":
            state.motive_damage = _count(node, "damage", faults) or 0
            state.motive_penalty = _count(node, "penalty", faults) or 0
            if state.motive_damage or state.motive_penalty:
                state.criticals["motive system"] = 1
    if frame := state.named.pop("structuralintegrity", None):
        state.integrity = frame.armor if frame.structure is None else frame.structure
    state.emplacement, state.incomplete = _is_emplacement(entity, state.movement), len(faults) > before
    return state
