"""The shapes of what the JSON columns hold."""

import re
from typing import Any

from campaigns.battles.report import Fate, Holder
from campaigns.tracker.provisions import EMPLACEMENT, SIDES, Piece
from campaigns.tracker.state import METHODS
from campaigns.transfer.shapes import FRACTION, ID, SMALL, anything, check_of, coded, either, mapping, or_blank
from rules import house
from rules.ambush.chances import Target
from rules.ambush.damage import MALFUNCTIONS
from rules.ambush.soldiers import CONDITIONS, Health
from rules.ambush.weapons import AMMUNITION, ARMS, BLADES, GEAR, JETPACKS, NAMES, Armor
from rules.chaos import extras
from rules.chaos.repairs import Refit
from rules.fortune.clauses import CLAUSES, EMPLACEMENT_UPGRADES, EMPLACEMENT_WEAPONS
from rules.markers.statuses import Status
from rules.refusal import Refusal
from rules.ruleset import default_ruleset
from rules.strategic.state import Game, Settings
from rules.units import Damage, Kind, Motive, Rating, RulesLevel, TechBase, WeightClass
from rules.working import Mark

# It is indexed, and PostgreSQL indexes nothing longer.
KEY = re.compile(r".{0,600}", re.DOTALL)
FIGURES = {"kind": Kind, "motive": or_blank(Motive), "tech_base": TechBase, "rules_level": RulesLevel}
PLACE = {"rating": or_blank(Rating), "kind": or_blank(Kind), "weight_class": or_blank(WeightClass)}
WORKING = {"title": str, "unit": str, "steps": [(str, either(None, FRACTION), either(None, Mark))]}
FACES = [SMALL]
AMMO = mapping(RulesLevel, FRACTION)


def house_rules(value: Any) -> bool:
    """A rule that this release no longer has is passed over, as the ruleset itself does."""
    if not mapping(str, FRACTION)(value):
        return False
    try:
        house.checked({key: figure for key, figure in value.items() if key in default_ruleset()})
    except Refusal:
        return False
    return True


PAYLOADS = {
    "force.accept": {"owner?": ID},
    "force.disband": {},
    "roster.refit": {"unit": ID, "refit": Refit, "design": either(None, {""}, ID), "gear": [ID]},
    "market.sell": {"units": [ID], "owners": [str]},
    "market.roll": {"search": ID, "target?": SMALL},
    "track.borrow": {"track": ID, "options": [SMALL], "terms": str},
    "track.refit": {"skipped": ID, "track": ID, "options": [SMALL], "terms": str},
    "track.join": {"battle": ID, "cost_share": range(101), "reward_share": range(101), "may_borrow": bool},
}

BUILD = {
    **dict.fromkeys(("config?", "unit_type?", "role?", "gyro?", "cockpit?", "structure?", "myomer?"), str),
    "engine?": {"type": str, "rating?": either(None, int), "clan?": bool},
    "armor?": {"type": str, "points": mapping(str, int), "clan?": bool},
    "heat_sinks?": {"count": either(None, int), "type": str},
    "slots?": mapping(str, [str]),
    "equipment?": mapping(str, [str]),
    "weapons?": [(str, str)],
    "quirks?": [str],
    "structural_integrity?": either(None, int),
}

_COUNTS = ("wounds", "kills", "edge", "casualties", "damaged_suits", "damaged_items", "bonus_xp")
_UNIT_REPORT = {"damage": Damage, "fate?": Fate, "ammo": AMMO, "treats?": str, **{f"{each}?": int for each in _COUNTS}}
REPORT = either(
    {},
    {
        "holder": Holder,
        "met": [SMALL],
        "rows": mapping(ID, _UNIT_REPORT),
        "captures": [{"design": str, "damage": Damage, "foe?": ID}],
        "story": str,
        "extras?": mapping(str, either(int, bool)),
        "victims?": [{"foe": ID, "name": str, "by": ID}],
    },
)

TRACK = {
    "extra_units": [
        {
            "side?": set(extras.SIDES),
            "count?": SMALL,
            "design?": str,
            "kind?": Kind,
            "weight_class?": or_blank(WeightClass),
        }
    ],
    "objectives": [{"name": str, "reward": int, "text?": str}],
    "options": [{"name": str, "bonus": int, "text?": str}],
    "opposing_quality": {"green", "regular", "veteran", "elite"},
    "opposing_rating": or_blank(Rating),
}
TERMS = {
    **{f"{name}?": str for name in ("place", "realm", "opposing_faction", "allied_faction")},
    **{f"{name}?": str for name in ("briefing", "setup", "special_rules")},
    **{f"{name}_percent?": range(2**15) for name in ("share", "opposing", "allied")},
    **{name + "?" * (name not in ("objectives", "options")): shape for name, shape in TRACK.items()},
    "name": str,
    "cost": int,
    "house_rules?": house_rules,
}

CLAUSE = set(CLAUSES)
LISTED = {
    "id": either(None, ID),
    "name": str,
    "kind": Kind,
    "tons": FRACTION,
    "bv": int,
    "troopers?": SMALL,
    "gunnery": SMALL,
    "piloting": SMALL,
    "c3": bool,
    "crew?": str,
}
CHOICES = {"weapon?": set(EMPLACEMENT_WEAPONS), "upgrade?": set(EMPLACEMENT_UPGRADES)}

GAME = coded(Game, settings=coded(Settings, turns=SMALL), ended=None)

KIT = {
    "skill": range(-99, 100),
    "armor": Armor,
    "jetpack": or_blank(JETPACKS),
    "weapons": [set(ARMS)],
    "blade": set(BLADES),
    "gear": [set(GEAR)],
    "ammunition": mapping(set(AMMUNITION), SMALL),
    "movement?": either(None, int),
    "initiative?": either(None, int),
}
SOLDIER_STATE = {
    "health": Health,
    "stance": Target,
    "conditions": [set(CONDITIONS)],
    "malfunctions": [set(MALFUNCTIONS)],
    "carried": mapping(str, SMALL),
    "jammed": [set(NAMES)],
    "empty": [set(NAMES)],
    "note": str,
}
DEED_DETAILS = {
    "notes": [str],
    "throws": [{"label": str, "faces": FACES, "meaning": str}],
    "typed": bool,
    "working?": WORKING,
    "outcome?": str,
    "verdict?": str,
    "scattered?": str,
    # It only fills a form in again.
    "asked?": mapping(str, either(str, int, bool, [str])),
}

_SIDE = set(SIDES)
_PIECE = coded(Piece, side=_SIDE, kind={*Kind, EMPLACEMENT}, size=SMALL, casualties=SMALL, wounds=SMALL, edge=SMALL)
# An effect names a method to call and sometimes an attribute to set, so nothing but these may pass.
_EFFECTS: list[tuple[Any, ...]] = [
    ("count", str, str, range(-9999, 10_000)),
    ("tick", str, str, bool),
    ("mark", str, {"damage"}, Damage),
    ("mark", str, {"killer", "captor"}, str),
    ("place", str, Status, either(None, SMALL), str, str),
    ("clear", str, Status),
    ("fail_repair", str, Status),
    ("end_turn",),
    ("end_turn", [str]),
    ("initiative", or_blank(SIDES), mapping(_SIDE, int)),
    ("choose", {"turn_limit"}, SMALL),
    ("choose", {"method"}, set(METHODS)),
    ("choose", {"holder"}, or_blank(Holder)),
    ("objective", SMALL, bool),
    ("seat", ID, or_blank(SIDES)),
    ("add", _PIECE),
    ("use", _SIDE, CLAUSE, bool),
    ("shoot", str, str, bool, bool, bool),
    ("blast", str, str, SMALL),
    ("reveal", _SIDE, CLAUSE, str, str),
]
EFFECT_NAMES = {str(effect[0]) for effect in _EFFECTS}
EFFECT = either(*(({name}, *arguments) for name, *arguments in _EFFECTS))
TAP_ROLL = {"label": str, "faces": FACES, "sides": SMALL, "typed": bool, "kept?": bool}

_PAYLOADS = {kind: check_of(shape) for kind, shape in PAYLOADS.items()}
PAYLOAD = mapping(str, anything)


def payload_fits(kind: str, payload: Any) -> bool:
    return _PAYLOADS[kind](payload)
