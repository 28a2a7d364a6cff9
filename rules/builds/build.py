"""A design's build. `rules.builds.storage` turns it into JSON and back."""

import math
from fractions import Fraction
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from rules.builds import locations as places
from rules.builds.mounts import Broken, Mount, Slot, mounts_in, slots_in
from rules.builds.slots import Line, System, read_line
from rules.names import count
from rules.units import Kind

Word = Annotated[str, Meta(max_length=200)]
Small = Annotated[int, Meta(ge=0, le=9999)]
Points = Annotated[int, Meta(ge=0, le=100_000)]

GROUND = ("tracked", "wheeled", "hover", "wige")
# What a 'Mech cannot do without.
_VITAL = (System.ENGINE, System.COCKPIT, System.SENSORS)
# These reach into both side torsos.
_WIDE_ENGINES = ("xl", "xxl", "light")


class Build(Struct, frozen=True, kw_only=True, dict=True):
    """Types are in snake case, such as `endo_steel`. `rules.builds.locations` has the keys of locations."""

    kind: Kind = Kind.MECH
    # A 'Mech's `biped`, `quad`, `tripod`, `lam` or `quadvee`, or how anything else moves: `tracked`, `vtol`, `leg`…
    config: Word = "biped"
    tons: Annotated[float, Meta(ge=0, le=10**9)] = 0
    # Walking or cruising MP, or safe thrust.
    walk: Small = 0
    jump: Small = 0
    troopers: Small = 0
    # Of the chassis.
    clan: bool = False
    omni: bool = False
    # `fusion`, `xl`, `xxl`, `light`, `compact`, `ice`, `fuel_cell`, `fission`, `none` or `other`.
    engine: Word = "fusion"
    # 0 where the file gives none.
    engine_rating: Small = 0
    clan_engine: bool = False
    structure_type: Word = "standard"
    gyro: Word = "standard"
    cockpit: Word = "standard"
    myomer: Word = "standard"
    armor_type: Word = "standard"
    clan_armor: bool = False
    # Points by location, with `CTR`, `RTR` and `LTR` for a 'Mech's rear, and `trooper` for each suit.
    armor: Annotated[dict[Word, Points], Meta(max_length=20)] = {}
    # With patchwork armor, each location's type.
    patchwork: Annotated[dict[Word, Word], Meta(max_length=20)] = {}
    # With those in the engine. They are `single`, `double`, `laser` or `compact`.
    heat_sinks: Small = 0
    sink_type: Word = "single"
    # By location: a line for each slot of a 'Mech, "" if it is empty, or for each item of anything else.
    contents: Annotated[dict[Word, Annotated[tuple[Word, ...], Meta(max_length=500)]], Meta(max_length=30)] = {}
    # A .blk file's own word, such as `supporttank`, if it says more than the kind does.
    unit_type: Word = ""
    structural_integrity: Small = 0
    # Bays, seats and troop space, as a .blk file writes them.
    transporters: Annotated[tuple[Word, ...], Meta(max_length=100)] = ()
    # `full_head_ejection`, `heat_sink_kit`, `advanced_fire_control`, `no_controls` and `trailer`.
    features: Annotated[tuple[Word, ...], Meta(max_length=20)] = ()
    quirks: Annotated[tuple[Word, ...], Meta(max_length=50)] = ()
    role: Word = ""

    def __hash__(self) -> int:
        return self._digest

    @cached_property
    def _digest(self) -> int:
        return hash((self.tons, self.walk, frozenset(self.armor.items()), frozenset(self.contents.items())))

    @property
    def tonnage(self) -> Fraction:
        """`tons`, exactly."""
        return Fraction(self.tons).limit_denominator(1000)

    @property
    def is_mech(self) -> bool:
        return self.kind == Kind.MECH

    @property
    def quad(self) -> bool:
        return self.is_mech and self.config in ("quad", "quadvee")

    @property
    def industrial(self) -> bool:
        return self.structure_type == "industrial"

    @cached_property
    def diagram(self) -> str:
        """`biped`, `quad`, `vehicle` or `vtol`, or "" for a unit that the rules of a record sheet do not cover."""
        if self.is_mech:
            whole = all(key in self.armor and key in self.contents for key in places.MECH)
            usual = whole and self.config in ("biped", "quad") and places.mech_structure(self.tons)
            return self.config if usual else ""
        if self.kind != Kind.VEHICLE or not all(side in self.armor for side in places.SIDES):
            return ""
        return "vtol" if "rotor" in self.armor else "vehicle" if self.config in GROUND else ""

    @cached_property
    def locations(self) -> tuple[str, ...]:
        """Those that have armor, in a fixed order."""
        return tuple(sorted(self.armor.keys() - places.REAR.values(), key=places.in_order))

    def location_name(self, key: str) -> str:
        return places.location_name(key, quad=self.quad)

    @cached_property
    def structure(self) -> dict[str, int]:
        """Points by location, for 'Mechs and vehicles."""
        if self.is_mech:
            return places.mech_structure(self.tons, quad=self.quad)
        return dict.fromkeys(self.locations, places.vehicle_structure(self.tons)) if self.kind == Kind.VEHICLE else {}

    @property
    def run(self) -> int:
        """Running or flanking MP, without boosters."""
        return math.ceil(self.walk * 1.5)

    @property
    def cooling(self) -> int:
        """What its heat sinks shed in a turn."""
        if self.sink_type in ("double", "laser"):
            return 2 * self.heat_sinks
        return self.heat_sinks + len(self.flagged("double"))

    @cached_property
    def lines(self) -> dict[str, tuple[Line, ...]]:
        keys = sorted(self.contents, key=places.in_order)
        return {key: tuple(read_line(text, self.clan) for text in self.contents[key]) for key in keys}

    @cached_property
    def _mounted(self) -> tuple[tuple[Mount, ...], tuple[Broken, ...]]:
        return mounts_in(self.lines, slotted=self.is_mech)

    @property
    def mounts(self) -> tuple[Mount, ...]:
        """Every weapon, bin and piece of equipment that we know, heat sinks and jump jets included."""
        return self._mounted[0]

    @cached_property
    def slots(self) -> dict[str, tuple[Slot, ...]]:
        """A 'Mech's critical slots, 12 or 6 to a location."""
        return slots_in(self.lines, self.mounts) if self.is_mech else {}

    @cached_property
    def weapons(self) -> tuple[Mount, ...]:
        return tuple(mount for mount in self.mounts if mount.item.is_weapon)

    @cached_property
    def bins(self) -> tuple[Mount, ...]:
        return tuple(mount for mount in self.mounts if mount.item.is_ammunition)

    @cached_property
    def _by_flag(self) -> dict[str, tuple[Mount, ...]]:
        found: dict[str, tuple[Mount, ...]] = {}
        for mount in self.mounts:
            for flag in mount.item.flags:
                found[flag] = (*found.get(flag, ()), mount)
        return found

    def flagged(self, flag: str) -> tuple[Mount, ...]:
        """Such as every `jump-jet`."""
        return self._by_flag.get(flag, ())

    def bins_for(self, weapon: Mount) -> tuple[Mount, ...]:
        """A `one-shot` launcher has its one shot and no bin."""
        family = "" if "one-shot" in weapon.item.flags else weapon.item.family
        return tuple(mount for mount in self.bins if mount.item.family == family)

    def attached(self, weapon: Mount) -> tuple[Mount, ...]:
        """Its Artemis, capacitor or the like, or an array's guns."""
        return tuple(mount for mount in self.mounts if mount.linked == weapon.index)

    def system_slots(self, system: System, location: str = "") -> int:
        held = [self.lines.get(location, ())] if location else self.lines.values()
        return sum(line.system == system for lines in held for line in lines)

    def case_in(self, location: str) -> str:
        """`case-ii`, `case` or "". A Clan chassis has CASE, unlisted, wherever it carries something explosive."""
        for sort in ("case-ii", "case"):
            if any(not self.is_mech or mount.location == location for mount in self.flagged(sort)):
                return sort
        holds = any(not self.is_mech or location in mount.locations for mount in self.flagged("explosive"))
        return "case" if self.clan and holds else ""

    @cached_property
    def unknown(self) -> tuple[str, ...]:
        """The names of equipment that the table lacks."""
        return tuple(dict.fromkeys(line.unknown for held in self.lines.values() for line in held if line.unknown))

    @cached_property
    def faults(self) -> tuple[str, ...]:
        """What is unknown or broken in a 'Mech or a vehicle, each as a sentence. A sheet can still be drawn."""
        if self.kind not in (Kind.MECH, Kind.VEHICLE):
            return ()
        found = [f"The equipment table lacks {name}." for name in self.unknown]
        if not self.is_mech or not self.diagram:
            return tuple(found)
        for each in self._mounted[1]:
            where = self.location_name(each.location)
            found.append(f"The {each.item.name} in the {where} has {count(each.has, 'slot')}, and needs {each.needs}.")
        vital = _VITAL if self.gyro == "none" else (*_VITAL, System.GYRO)
        found += [f"No slot holds its {system.lower()}." for system in vital if not self.system_slots(system)]
        if self.engine in _WIDE_ENGINES and not all(self.system_slots(System.ENGINE, at) for at in places.SIDE_TORSOS):
            found.append("Its type of engine needs slots in both side torsos.")
        return tuple(found)
