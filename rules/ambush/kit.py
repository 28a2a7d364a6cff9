"""A soldier as built, and what a squad of them costs."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from rules.ambush.weapons import AMMUNITION, ARMS, BLADES, GEAR, JETPACKS, NAMES, Armor, pack_of
from rules.names import count
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.working import Worked, number

POWERED = (Armor.POWER, Armor.DREADNOUGHT)
BEST_SKILL = 5


@dataclass(frozen=True)
class Kit:
    skill: int = 0
    armor: Armor = Armor.NONE
    jetpack: str = ""
    weapons: tuple[str, ...] = ()
    blade: str = "steel"
    gear: tuple[str, ...] = ()
    # Spare clips, and each kind of grenade and missile.
    ammunition: Mapping[str, int] = field(default_factory=dict)
    # The charts give neither, so the players may.
    movement: int | None = None
    initiative: int | None = None

    @property
    def items(self) -> tuple[str, ...]:
        return (*self.weapons, self.blade, *self.gear)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"armor": self.armor.value, "weapons": list(self.weapons), "gear": list(self.gear)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Kit":
        # PostgreSQL reorders the keys that it stores.
        ammunition = {key: data["ammunition"][key] for key in AMMUNITION if key in data["ammunition"]}
        tidy = {"armor": Armor(data["armor"]), "weapons": tuple(data["weapons"]), "gear": tuple(data["gear"])}
        return cls(**{**data, **tidy, "ammunition": ammunition})


def _priced(rules: Ruleset, worked: Worked, table: str, items: Iterable[tuple[str, str]]) -> Worked:
    """A step for each kind of item, given as its key and name, that the table charges for."""
    for (key, name), many in Counter(items).items():
        if figure := rules.figures.get(f"ambush.{table}.{key}"):
            worked = worked.plus(name if many == 1 else f"{name}: {many} × {figure}", many * figure.value, figure.mark)
    return worked


def port_boxes(rules: Ruleset, items: Iterable[str]) -> Worked:
    return _priced(rules, Worked("Port boxes"), "port_boxes", ((key, NAMES[key]) for key in items))


def ammunition_boxes(rules: Ruleset, ammunition: Mapping[str, int]) -> Worked:
    rounds = ((pack_of(key), NAMES[key]) for key in Counter(ammunition).elements())
    return _priced(rules, Worked("Ammunition boxes"), "ammunition_boxes", rounds)


def weapon_points(rules: Ruleset, kits: Sequence[Kit]) -> Worked:
    """Ammunition is bought in packs, which the whole squad shares out."""
    items = ((key, NAMES[key]) for kit in kits for key in kit.items)
    worked = _priced(rules, Worked("Weapon points"), "weapon_points", items)
    rounds = Counter(pack_of(key) for kit in kits for key in Counter(kit.ammunition).elements())
    for pack, many in rounds.items():
        size, price = max(int(rules[f"ambush.pack.{pack}"]), 1), rules[f"ambush.weapon_points.{pack}"]
        packs = math.ceil(many / size)
        label = count(many, pack[:-1]) + (f": {count(packs, 'pack')} of {size}" if size > 1 else "")
        worked = worked.plus(label, packs * price.value, price.mark)
    return worked


def bonus_points(rules: Ruleset, kits: Sequence[Kit]) -> Worked:
    armor = [(kit.armor.value, kit.armor.label) for kit in kits]
    extras = [(key, NAMES[key]) for kit in kits for key in (kit.jetpack, *kit.gear) if key]
    return _priced(rules, Worked("Bonus points"), "bonus_points", [*armor, *extras])


@dataclass(frozen=True)
class Allowance:
    """Something that a soldier or a squad has only so much of."""

    used: Worked
    limit: int
    # The builder's field that mends it.
    field: str | None = None

    @property
    def over(self) -> bool:
        return self.used.value > self.limit


def _allowance(rules: Ruleset, used: Worked, key: str, field: str | None = None) -> Allowance:
    limit = rules[f"ambush.squad.{key}"]
    return Allowance(used.note(f"The limit is {int(limit)}", limit.mark), int(limit), field)


def load_of(rules: Ruleset, items: Iterable[str], ammunition: Mapping[str, int]) -> tuple[Allowance, Allowance]:
    return (
        _allowance(rules, port_boxes(rules, items), "port_boxes", "weapons"),
        _allowance(rules, ammunition_boxes(rules, ammunition), "ammunition_boxes", "clips"),
    )


def budget_of(rules: Ruleset, kits: Sequence[Kit]) -> tuple[Allowance, Allowance, Allowance]:
    return (
        _allowance(rules, Worked("Soldiers").plus("In the squad", len(kits)), "soldiers"),
        _allowance(rules, weapon_points(rules, kits), "weapon_points"),
        _allowance(rules, bonus_points(rules, kits), "bonus_points"),
    )


def require_within(allowance: Allowance, holder: str) -> None:
    if allowance.over:
        used = f"{number(allowance.used.value)} {allowance.used.title.lower()}"
        raise Refusal(f"That makes {used}, and {holder} has {allowance.limit} at most.", field=allowance.field)


def require_sound(kit: Kit) -> None:
    """What no GM can allow, since the charts could not resolve it."""
    known = (
        set(kit.weapons) <= set(ARMS)
        and kit.blade in BLADES
        and kit.jetpack in ("", *JETPACKS)
        and set(kit.gear) <= GEAR.keys()
        and kit.ammunition.keys() <= set(AMMUNITION)
    )
    if not known or min(kit.ammunition.values(), default=0) < 0:
        raise Refusal("That kit holds something that is not on the equipment chart.")
    if len(set(kit.items)) < len(kit.items):
        raise Refusal("A soldier carries one of each weapon and each piece of equipment.", field="weapons")
    if abs(kit.skill) > BEST_SKILL:
        raise Refusal(f"Weapon skill runs from −{BEST_SKILL} to +{BEST_SKILL}.", field="skill")


def require_fitting_armor(rules: Ruleset, kit: Kit) -> None:
    powered = kit.armor in POWERED
    if kit.jetpack == "heavy_jetpack" and not powered:
        raise Refusal("A Heavy Jetpack needs Power or Dreadnought armor.", field="jetpack")
    if "full_automedic" in kit.gear and not powered:
        raise Refusal("A Full Automedic System needs Power or Dreadnought armor.", field="gear")
    if kit.jetpack == "standard_jetpack" and powered and not rules["ambush.switch.standard_jetpack_lifts_any_armor"]:
        raise Refusal(f"A Standard Jetpack cannot lift {kit.armor.label}. Take a Heavy Jetpack.", field="jetpack")
