"""A unit's place on the damage scale, judged from what was hit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.chaos.infantry import troop_condition
from rules.names import count, listed
from rules.ruleset import Ruleset
from rules.units import OUT_OF_ACTION, SHIPS, TROOPS, Damage, Kind, Spec, worst

ENGINE_HITS_TO_STOP = 3


class Place(StrEnum):
    HEAD = "head"
    CORE = "core"
    SIDE = "side"
    ARM = "arm"
    LEG = "leg"
    # A side or turret of a vehicle or craft, or a ProtoMech's main gun.
    FACING = "facing"
    ROTOR = "rotor"


@dataclass(frozen=True)
class Part:
    """One location that took damage."""

    name: str
    place: Place
    stripped: bool = False
    structure_hit: bool = False
    gone: bool = False


@dataclass(frozen=True)
class Harm:
    """Everything that was hit. The defaults are an intact unit."""

    kind: Kind
    parts: tuple[Part, ...] = ()
    # Damaged components, by name. They include the engine, gyro and sensors that are counted below.
    components: tuple[str, ...] = ()
    engine_hits: int = 0
    gyro_hits: int = 0
    heavy_gyro: bool = False
    sensor_hits: int = 0
    cockpit_lost: bool = False
    legs: int = 2
    motive_lost: bool = False
    weaponless: bool = False
    # A craft's structural integrity, now and when new.
    integrity: int | None = None
    full_integrity: int | None = None
    troopers: int = 0
    casualties: int = 0
    damaged_suits: int = 0
    devastated: bool = False
    # Known to be out of the fight, for a cause other than its crew's wounds.
    wrecked: bool = False

    def lost(self, *places: Place) -> list[str]:
        return [part.name for part in self.parts if part.gone and part.place in places]

    def opened(self, *places: Place) -> list[str]:
        """The locations, of these sorts or of any, whose structure is damaged."""
        hit = (part for part in self.parts if part.structure_hit or part.gone)
        return [part.name for part in hit if not places or part.place in places]


@dataclass(frozen=True)
class Verdict:
    damage: Damage
    reason: str
    immobile: bool = False

    @property
    def left_behind(self) -> bool:
        """It stays on the field, for whoever holds that."""
        return self.immobile or self.damage == Damage.DESTROYED


def _destroying(harm: Harm) -> Iterator[str]:
    vital = harm.lost(Place.FACING if harm.kind == Kind.VEHICLE else Place.CORE)
    if vital:
        yield f"{listed(vital)} destroyed"
    if harm.integrity == 0:
        yield "no structural integrity left"
    if harm.devastated:
        yield "devastated in MegaMek, which leaves a wreck that can be rebuilt"


def _stopping(harm: Harm) -> Iterator[str]:
    if lost := harm.lost(Place.HEAD, Place.ROTOR) if harm.kind != Kind.PROTOMECH else []:
        yield f"{listed(lost)} destroyed"
    elif harm.cockpit_lost:
        yield "cockpit destroyed"
    if harm.engine_hits >= (1 if harm.kind == Kind.VEHICLE else ENGINE_HITS_TO_STOP):
        yield count(harm.engine_hits, "engine hit")
    if harm.gyro_hits >= 2 + harm.heavy_gyro:
        yield "gyro destroyed"
    if harm.kind == Kind.MECH and len(legs := harm.lost(Place.LEG)) >= (3 if harm.legs == 4 else harm.legs):
        yield f"{count(len(legs), 'leg')} lost"
    if harm.motive_lost:
        yield "no movement left"


def _crippling_a_mech(rules: Ruleset, harm: Harm) -> Iterator[str]:
    if sides := harm.lost(Place.SIDE):
        yield f"{listed(sides)} destroyed"
    if harm.engine_hits >= rules["crippling.engine_hits"].value:
        yield count(harm.engine_hits, "engine hit")
    elif harm.engine_hits and harm.gyro_hits:
        yield "an engine hit and a gyro hit"
    if harm.sensor_hits >= rules["crippling.sensor_hits"].value:
        yield "sensors lost"
    for noun, places in (("limb", (Place.ARM, Place.LEG)), ("torso", (Place.CORE, Place.SIDE))):
        if (opened := len(harm.opened(*places))) and opened >= rules[f"crippling.{noun}s"].value:
            yield f"structure damage in {count(opened, noun)}"


def _crippling(rules: Ruleset, harm: Harm) -> Iterator[str]:
    if harm.kind == Kind.MECH:
        yield from _crippling_a_mech(rules, harm)
    elif harm.kind == Kind.VEHICLE:
        if bare := [part.name for part in harm.parts if part.stripped]:
            yield f"no armor left on the {listed(bare)}"
    elif harm.kind in (Kind.FIGHTER, *SHIPS):
        if harm.engine_hits:
            yield count(harm.engine_hits, "engine hit")
        full, left = harm.full_integrity, harm.integrity
        if full and left is not None and Fraction(full - left, full) > rules["crippling.fighter_structure"].value:
            yield f"structural integrity down to {left} of {full}"
    if harm.weaponless:
        yield "all weapons lost"


def _heavy(harm: Harm) -> Iterator[str]:
    if opened := harm.opened():
        yield f"structure damage in the {listed(opened)}"
    if harm.integrity is not None and harm.integrity < (harm.full_integrity or 0):
        yield f"structural integrity down to {harm.integrity} of {harm.full_integrity}"
    if harm.components:
        yield f"damage to the {listed(dict.fromkeys(harm.components))}"


def _judge_troops(rules: Ruleset, harm: Harm) -> Verdict:
    if harm.devastated or harm.wrecked or harm.casualties >= harm.troopers:
        return Verdict(Damage.DESTROYED, "no trooper left")
    spec = Spec(harm.kind, troopers=harm.troopers)
    damage = troop_condition(rules, spec, casualties=harm.casualties, damaged_suits=harm.damaged_suits)
    losses = [f"{harm.casualties} of {harm.troopers} troopers lost"] * bool(harm.casualties)
    losses += [f"{count(harm.damaged_suits, 'suit')} damaged"] * bool(harm.damaged_suits)
    return Verdict(damage, "; ".join(losses) or "no losses")


def judge(rules: Ruleset, harm: Harm) -> Verdict:
    """For the repair bill, which pilot hits and empty ammunition bins do not raise."""
    if harm.kind in TROOPS:
        return _judge_troops(rules, harm)
    if reasons := list(_destroying(harm)):
        return Verdict(Damage.DESTROYED, "; ".join(reasons))
    stopping = list(_stopping(harm))
    immobile = bool(stopping) or harm.wrecked
    if reasons := [*stopping, *_crippling(rules, harm), *["left as a wreck"] * (harm.wrecked and not stopping)]:
        return Verdict(Damage.CRIPPLED, "; ".join(dict.fromkeys(reasons)), immobile)
    if reasons := list(_heavy(harm)):
        return Verdict(Damage.HEAVY, "; ".join(reasons))
    return Verdict(Damage.MINOR, "armor damage only") if harm.parts else Verdict(Damage.NONE, "no damage")


def judge_point(rules: Ruleset, protomechs: Sequence[Verdict]) -> Verdict:
    """A Point is one unit, whose ProtoMechs a record lists one by one."""
    levels = [each.damage for each in protomechs]
    out = sum(level in OUT_OF_ACTION for level in levels)
    if set(levels) == {Damage.DESTROYED}:
        return Verdict(Damage.DESTROYED, "every ProtoMech destroyed")
    if out:
        crippled = out == len(levels) or out >= rules["crippling.protomechs"].value
        reason = f"{out} of {count(len(levels), 'ProtoMech')} out of action"
        return Verdict(Damage.CRIPPLED if crippled else Damage.HEAVY, reason)
    return protomechs[levels.index(worst(*levels))]
