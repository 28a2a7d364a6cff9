"""What a `.mul`'s locations and slots mean: by the design's own layout where that is known, or else by the usual."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

from campaigns.formats import implied
from campaigns.formats.armament import bin_of, is_ammunition, is_weapon
from campaigns.formats.force_lists import Location, Machine, Section, Slot, State
from campaigns.formats.keywords import motive_of
from rules.chaos.crippling import Harm, Part, Place
from rules.names import listed
from rules.sheets.layout import Layout
from rules.units import SHIPS, TROOPS, Kind, RulesLevel

# By `.mul` index: the location's key in a design's build, its name, and its sort.
Site = tuple[str, str, Place | None]

_TORSOS: list[Site] = [
    ("HD", "head", Place.HEAD),
    ("CT", "center torso", Place.CORE),
    ("RT", "right torso", Place.SIDE),
    ("LT", "left torso", Place.SIDE),
]
_BIPED: list[Site] = [
    *_TORSOS,
    *[("RA", "right arm", Place.ARM), ("LA", "left arm", Place.ARM)],
    *[("RL", "right leg", Place.LEG), ("LL", "left leg", Place.LEG), ("CL", "center leg", Place.LEG)],
]
_QUAD: list[Site] = [
    *_TORSOS,
    *[("RA", "front right leg", Place.LEG), ("LA", "front left leg", Place.LEG)],
    *[("RL", "rear right leg", Place.LEG), ("LL", "rear left leg", Place.LEG)],
]


def _facings(keys: str) -> list[Site]:
    sorts = {"body": None, "rotor": Place.ROTOR, "head": Place.HEAD, "torso": Place.CORE}
    return [(key, key.replace("_", " "), sorts.get(key, Place.FACING)) for key in keys.split()]


_TANK = _facings("body front right left rear turret turret_2")
_SUPERHEAVY = _facings("body front front_right front_left rear_right rear_left rear turret turret_2")
_VTOL = _facings("body front right left rear rotor turret")
_EMPLACEMENT = _facings("guns")
_CRAFT = _facings("nose left right aft")
_PROTOMECH = _facings("body head torso right_arm left_arm legs main_gun")

_USUAL_SYSTEMS = {
    "HD": {1: "life support", 2: "sensors", 3: "cockpit", 4: "sensors", 5: "sensors", 6: "life support"},
    "CT": dict.fromkeys(range(4, 8), "gyro"),
}
# As MekBay names them. "Improved Sensors" and the like are equipment.
_NAMED_SYSTEM = re.compile(r"(?:.* )?(engine|gyro|cockpit|life support)|(sensors)")


@dataclass(frozen=True)
class Blueprint:
    """What is known of a unit's design."""

    kind: Kind
    tons: Decimal | None = None
    troopers: int | None = None
    walk: int | None = None
    build: Mapping[str, Any] = field(default_factory=dict)
    layout: Layout | None = None

    def slots(self, key: str) -> list[str]:
        held = self.build.get("slots") or self.build.get("equipment") or {}
        return [name for each in (key, f"{key}_wing", f"{key}_side") for name in held.get(each, ())]

    def armor(self, key: str) -> int | None:
        points: int | None = self.build.get("armor", {}).get("points", {}).get(key)
        return points


def _sites(state: State, design: Blueprint) -> list[Site]:
    moves = design.build.get("config") or state.movement
    if design.kind == Kind.MECH:
        return _QUAD if moves.startswith("quad") else _BIPED
    if state.emplacement:
        return _EMPLACEMENT
    if design.kind == Kind.VEHICLE:
        six_sided = design.armor("front_right") is not None or any(
            key.endswith(("_right", "_left")) for key in state.named
        )
        superheavy = six_sided or max(state.locations, default=0) >= len(_TANK)
        return _VTOL if moves == "vtol" or "rotor" in state.named else _SUPERHEAVY if superheavy else _TANK
    return _PROTOMECH if design.kind == Kind.PROTOMECH else _CRAFT


def _located(state: State, design: Blueprint) -> Iterator[tuple[Site, Location]]:
    """Every location of the design, and any other that the file names."""
    sites = _sites(state, design)
    for index in sorted({*range(len(sites)), *state.locations}):
        site = sites[index] if index < len(sites) else ("", f"location {index}", None)
        yield site, state.named.get(site[0]) or state.locations.get(index, Location())
    for key in sorted(state.named.keys() - {key for key, _, _ in sites}):
        yield ("", f"location {key.upper()}", None), state.named[key]


def _part(site: Site, location: Location, design: Blueprint) -> Part | None:
    key, name, place = site
    sides = ((location.armor, design.armor(key)), (location.rear, design.armor(f"{key}R")))
    dented = any(left is not None and (full is None or left < full) for left, full in sides)
    gone = location.gone or (location.structure == 0 and design.kind in (Kind.MECH, Kind.VEHICLE, Kind.PROTOMECH))
    if not (dented or gone or location.structure is not None):
        return None
    stripped = place is not None and location.armor == 0 and design.armor(key) != 0
    return Part(name, place or Place.FACING, stripped, location.structure is not None, gone)


def doubts(unit: Machine, design: Blueprint) -> list[str]:
    """A sentence if the file puts damage in a location that we do not know for such a unit."""
    state = unit.state or State()
    if design.kind in TROOPS:
        names = [f"location {key.upper()}" for key in state.named]
    else:
        names = [site[1] for site, spot in _located(state, design) if site[2] is None and _part(site, spot, design)]
    if not names:
        return []
    return [f"The file has damage in its {listed(names)}, which Warchest cannot place. Check its damage by hand."]


def _component(key: str, slot: Slot, design: Blueprint) -> str:
    """MegaMek calls the engine, the gyro, the cockpit, the sensors and the actuators all "System"."""
    if system := _NAMED_SYSTEM.fullmatch(slot.name.lower()):
        return system[1] or system[2]
    if slot.name != "System":
        return "ammunition" if slot.shots is not None else slot.name or "equipment"
    slots = design.slots(key) if design.kind == Kind.MECH else []
    own = slots[slot.index - 1].lower() if slot.index and slot.index <= len(slots) else ""
    if found := re.search("engine|gyro|sensors|cockpit|life support", own):
        return found[0]
    if own or design.kind != Kind.MECH or key not in ("HD", "CT", "RT", "LT"):
        return "actuators" if design.kind == Kind.MECH else "systems"
    return _USUAL_SYSTEMS.get(key, {}).get(slot.index or 0, "engine")


def _hits(state: State, design: Blueprint) -> Counter[str]:
    hits = Counter({name: count for name, count in state.criticals.items() if name not in ("driver", "commander")})
    for (key, _, _), location in _located(state, design):
        if location.gone and design.kind == Kind.MECH:
            hits["engine"] += sum("engine" in name.lower() for name in design.slots(key))
        else:
            struck = (slot for slot in location.slots if (slot.hit or slot.lost) and slot.name != "Empty")
            hits.update(_component(key, slot, design) for slot in struck)
    return +hits


def _still_armed(key: str, location: Location, design: Blueprint) -> bool:
    names = design.slots(key)
    weapons = Counter(name for name in names if is_weapon(name))
    struck = [slot for slot in location.slots if slot.hit or slot.lost]
    if location.gone or not weapons:
        return False
    if design.kind != Kind.MECH:
        return sum(is_weapon(slot.name) for slot in struck) < weapons.total()
    lost = Counter(names[index - 1] for index in {slot.index for slot in struck} if index and index <= len(names))
    # Where a location holds two of one weapon, nothing says which slots are whose.
    singly = sum(place == key for _, place in design.build.get("weapons", ())) == len(weapons)
    return any(lost[name] < (1 if singly else slots) for name, slots in weapons.items())


def _weaponless(state: State, design: Blueprint) -> bool:
    armed = [
        (key, location) for (key, _, _), location in _located(state, design) if any(map(is_weapon, design.slots(key)))
    ]
    return bool(armed) and not any(_still_armed(key, location, design) for key, location in armed)


def _full_integrity(design: Blueprint) -> int | None:
    if design.kind == Kind.FIGHTER and design.tons and design.tons <= 100 and design.walk:
        return max(design.walk, int(design.tons) // 10)
    given: int | None = design.build.get("structural_integrity")
    return given


def _losses(unit: Machine, state: State, design: Blueprint) -> dict[str, int]:
    if design.kind == Kind.BATTLE_ARMOR:
        suits = [location for index, location in state.locations.items() if index]
        lost = sum(suit.gone or suit.structure == 0 for suit in suits)
        dented = sum(suit.armor is not None and not (suit.gone or suit.structure == 0) for suit in suits)
        troopers = unit.troopers or design.troopers or implied.squad_size(unit.name, Decimal(0), clan=False)
        return {"troopers": max(troopers, lost + dented), "casualties": lost, "damaged_suits": dented}
    men = state.locations.get(0, Location())
    left = 0 if men.gone else men.structure
    usual = implied.platoon_size(unit.name, "", motive_of(state.movement), Decimal(0), clan=False)
    troopers = design.troopers or max(usual, (left or 0) + 1)
    return {"troopers": troopers, "casualties": 0 if left is None else max(troopers - left, 0)}


def harm_of(unit: Machine, design: Blueprint, *, wrecked: bool = False) -> Harm:
    state, devastated = unit.state or State(), unit.section == Section.DEVASTATED
    if design.kind in (Kind.INFANTRY, Kind.BATTLE_ARMOR):
        losses = _losses(unit, state, design)
        suits = losses.get("damaged_suits", 0)
        casualties = losses["troopers"] if devastated or wrecked else losses["casualties"]
        return Harm(design.kind, troopers=losses["troopers"], casualties=casualties, damaged_suits=suits)
    hits, moves = _hits(state, design), design.build.get("config") or state.movement
    return Harm(
        design.kind,
        parts=tuple(part for site, location in _located(state, design) if (part := _part(site, location, design))),
        components=tuple(hits),
        engine_hits=hits["engine"],
        gyro_hits=hits["gyro"],
        heavy_gyro=design.build.get("gyro") == "heavy_duty",
        sensor_hits=hits["sensors"],
        cockpit_lost=bool(hits["cockpit"]),
        legs=4 if moves.startswith("quad") else 2,
        motive_lost=bool(design.walk and state.motive_damage >= design.walk),
        weaponless=_weaponless(state, design),
        integrity=state.integrity if design.kind in (Kind.FIGHTER, *SHIPS) else None,
        full_integrity=_full_integrity(design),
        devastated=devastated,
        wrecked=wrecked,
    )


def _bins(state: State, design: Blueprint) -> Iterator[tuple[str, int, Decimal | None]]:
    """Each bin's ammunition, the shots left, and its tons where the file gives them."""
    for (key, _, _), location in _located(state, design):
        bins = [slot for slot in location.slots if slot.shots is not None]
        # Older files list a vehicle's bins twice, the second time with no slot.
        bins = [slot for slot in bins if slot.index] or bins
        for slot in bins:
            yield slot.name, 0 if slot.hit or slot.lost or location.gone else slot.shots or 0, slot.capacity
        if location.gone and not bins:
            names = (name for slot in design.slots(key) for name in slot.split("|"))
            yield from ((name, 0, None) for name in names if is_ammunition(name))


def ammunition_spent(unit: Machine, design: Blueprint) -> tuple[dict[RulesLevel, Fraction], list[str]]:
    """Tons by rules level, up to the hundredth, and the ammunition whose full load we do not know."""
    spent: dict[RulesLevel, Fraction] = {}
    unknown = []
    for name, left, capacity in _bins(unit.state or State(), design):
        full = bin_of(name) if design.kind in (Kind.MECH, Kind.VEHICLE, Kind.FIGHTER) else None
        # A bin that holds more than a full one is of some other size than we took it for.
        if full is None or (tons := Fraction(capacity or full.tons) - left * full.tons / full.shots) <= -full.tons / 4:
            unknown.append(name)
        elif tons > 0:
            spent[full.level] = spent.get(full.level, Fraction(0)) + tons
    return {level: Fraction(math.ceil(tons * 100), 100) for level, tons in spent.items()}, list(dict.fromkeys(unknown))
