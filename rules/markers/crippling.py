"""What a unit's marks mean: its damage for the report, and whether it must withdraw."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum

from rules.chaos.crews import DEADLY_WOUNDS, PILOTED
from rules.chaos.crippling import ENGINE_HITS_TO_STOP
from rules.chaos.infantry import troop_condition
from rules.markers import hits
from rules.markers.hits import Category
from rules.names import count
from rules.ruleset import Ruleset
from rules.units import TROOPS, Damage, Kind, Spec, worst


class Standing(IntEnum):
    FIGHTS = 0
    WITHDRAWS = 1
    OUT = 2


@dataclass(frozen=True)
class Finding:
    reason: str
    damage: Damage
    standing: Standing = Standing.WITHDRAWS
    immobile: bool = False
    silenced: bool = False


def _cripples(reason: str) -> Finding:
    return Finding(reason, Damage.CRIPPLED)


_NO_WEAPONS = Finding("All weapons lost", Damage.CRIPPLED, silenced=True)
_IMMOBILE = Finding("Cannot move", Damage.CRIPPLED, immobile=True)
_DESTROYED = Finding("Destroyed", Damage.DESTROYED, Standing.OUT, immobile=True)
HELPLESS = Finding("It can neither move nor fire, and counts as a kill", Damage.CRIPPLED, Standing.OUT)
_CREW_KILLED = Finding("Crew killed", Damage.NONE, Standing.OUT)
_AEROSPACE = {
    "engine_critical": _cripples("Engine critical hit"),
    "fuel_tank": _cripples("Fuel tank hit"),
    "structure": _cripples("Over {structure} its Structural Integrity lost"),
    "weapons": _NO_WEAPONS,
}
_SHIP = {**_AEROSPACE, "crew_hits": Finding("{crew_hits} or more", Damage.NONE), "crew_killed": _CREW_KILLED}
# What can be ticked from a record sheet. Empty bins force a withdrawal, but do not raise the repair bill.
CONDITIONS: dict[str, dict[str, Finding]] = {
    Kind.MECH: {
        "side_torso": _cripples("Side torso destroyed"),
        "gyro": Finding("Gyro hit", Damage.HEAVY, Standing.FIGHTS),
        "sensors": _cripples("Sensors lost"),
        "limbs": _cripples("Internal damage in {limbs}"),
        "torsos": _cripples("Internal damage in {torsos}"),
        "weapons": _NO_WEAPONS,
        "ammunition": Finding("Nothing left to fire", Damage.NONE, silenced=True),
        "immobile": _IMMOBILE,
        "head": Finding("Head or cockpit destroyed", Damage.CRIPPLED, Standing.OUT, immobile=True),
        "center_torso": Finding("Center torso destroyed", Damage.DESTROYED, Standing.OUT, immobile=True),
    },
    Kind.VEHICLE: {
        "armor": _cripples("A location has no armor left"),
        "weapons": _NO_WEAPONS,
        "immobile": _IMMOBILE,
        "crew_killed": _CREW_KILLED,
    },
    # A Point stays until it has lost enough of its members, whatever state the others are in.
    Kind.PROTOMECH: {
        "weapons": Finding("A ProtoMech has lost all weapons", Damage.CRIPPLED, Standing.FIGHTS),
        "ammunition": Finding("A ProtoMech has nothing left to fire", Damage.NONE, Standing.FIGHTS),
    },
    Kind.FIGHTER: _AEROSPACE,
    Kind.DROPSHIP: _SHIP,
    Kind.JUMPSHIP: _SHIP,
}


def conditions_of(rules: Ruleset, kind: str) -> dict[str, Finding]:
    """With this ruleset's figures in their words."""
    share = rules["crippling.fighter_structure"].value
    figures = {
        "structure": "half" if share * 2 == 1 else f"{int(share * 100)}% of",
        "crew_hits": count(int(rules["crippling.pilot_hits"]), "crew hit"),
        "limbs": count(int(rules["crippling.limbs"]), "limb"),
        "torsos": count(int(rules["crippling.torsos"]), "torso"),
    }
    listed = CONDITIONS.get(kind, {}).items()
    return {
        key: replace(each, reason=each.reason.format_map(figures)) if key in figures else each for key, each in listed
    }


@dataclass(frozen=True)
class Verdict:
    damage: Damage
    standing: Standing
    immobile: bool
    # The gravest first.
    reasons: tuple[str, ...]


def _from_markers(rules: Ruleset, counts: Mapping[str, int]) -> Iterator[Finding]:
    spent = hits.given_out(rules, counts)
    yield Finding("", hits.marker_damage(rules, counts), Standing.FIGHTS)
    if Category.BODY in spent:
        yield Finding("Body at its limit", Damage.DESTROYED, Standing.OUT, immobile=True)
    if Category.MOVEMENT in spent:
        yield _IMMOBILE
    if Category.COMBAT in spent:
        yield _cripples("Cannot fire")
    elif penalty := hits.fire_penalty(rules, counts.get(Category.COMBAT, 0)):
        yield Finding(f"−{penalty} to fire", Damage.NONE, Standing.FIGHTS)


def _from_engine(rules: Ruleset, engine: int, *, gyro: bool) -> Iterator[Finding]:
    label = count(engine, "engine hit")
    if engine >= ENGINE_HITS_TO_STOP:
        yield Finding(label, Damage.CRIPPLED, Standing.OUT, immobile=True)
    elif engine and engine >= rules["crippling.engine_hits"].value:
        yield _cripples(label)
    elif engine:
        yield _cripples("Gyro and engine hit") if gyro else Finding(label, Damage.HEAVY, Standing.FIGHTS)


def _from_losses(rules: Ruleset, kind: str, size: int, lost: int, suits: int) -> Iterator[Finding]:
    if not size or not (lost or suits):
        return
    if kind in TROOPS:
        damage = troop_condition(rules, Spec(Kind(kind), troopers=size), casualties=lost, damaged_suits=suits)
    elif lost >= size:
        damage = Damage.DESTROYED
    else:
        crippled = kind == Kind.PROTOMECH and lost >= rules["crippling.protomechs"].value
        damage = Damage.CRIPPLED if crippled else Damage.HEAVY
    standing = {Damage.DESTROYED: Standing.OUT, Damage.CRIPPLED: Standing.WITHDRAWS}.get(damage, Standing.FIGHTS)
    yield Finding(f"{min(lost, size)} of {size} lost" if standing else "", damage, standing)


def from_wounds(rules: Ruleset, kind: str, wounds: int) -> Iterator[Finding]:
    if kind not in PILOTED or not wounds:
        return
    if wounds >= DEADLY_WOUNDS:
        yield Finding("Pilot killed", Damage.NONE, Standing.OUT)
    elif wounds >= rules["crippling.pilot_hits"].value:
        standing = Standing.FIGHTS if kind == Kind.PROTOMECH else Standing.WITHDRAWS
        yield Finding(count(wounds, "pilot hit"), Damage.NONE, standing)


def judge(
    rules: Ruleset,
    kind: str,
    counts: Mapping[str, int],
    ticks: Collection[str] = (),
    *,
    size: int = 0,
    damage: Damage = Damage.NONE,
    more: Iterable[Finding] = (),
) -> Verdict:
    """`counts` holds the three categories of hit, `engine` hits, `wounds`, `casualties` out of `size`, and damaged
    `suits`. `damage` is a level that the players read off the record sheet, and `more` what a sheet that is kept here
    shows. The worst of it all stands."""
    stated = {Damage.DESTROYED: _DESTROYED, Damage.CRIPPLED: _cripples("Crippled")}
    found = [
        *more,
        *_from_markers(rules, counts),
        *(finding for key, finding in (conditions_of(rules, kind) if ticks else {}).items() if key in ticks),
        *_from_engine(rules, counts.get("engine", 0), gyro="gyro" in ticks),
        *_from_losses(rules, kind, size, counts.get("casualties", 0), counts.get("suits", 0)),
        *from_wounds(rules, kind, counts.get("wounds", 0)),
        stated.get(damage, Finding("", damage, Standing.FIGHTS)),
    ]
    immobile = any(finding.immobile for finding in found)
    if kind == Kind.MECH and "immobile" in ticks and any(finding.silenced for finding in found):
        found.append(HELPLESS)
    found.sort(key=lambda finding: -finding.standing)
    reasons = tuple(dict.fromkeys(finding.reason for finding in found if finding.reason))
    return Verdict(worst(*(finding.damage for finding in found)), found[0].standing, immobile, reasons)
