"""Repairs, refits and rearming."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.names import count, name_of
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.units import SHIPS, WEIGHED, Damage, Kind, Quirk, RulesLevel, Spec
from rules.working import Mark, Worked, number, weakest


class Refit(StrEnum):
    AB = "ab"
    CD = "cd"
    EF = "ef"
    OMNI = "omni"


@dataclass(frozen=True)
class ShopWork:
    sp: Worked
    downtime: int


def downtime(rules: Ruleset, work: Damage | Refit) -> int:
    return int(rules[f"downtime.{work}"]) if f"downtime.{work}" in rules else 0


def _shop_work(rules: Ruleset, cost: Worked, work: Damage | Refit) -> ShopWork:
    cost, tracks = cost.rounded_up(), downtime(rules, work)
    if tracks:
        cost = cost.note(f"In the shop for {count(tracks, 'track')}", rules[f"downtime.{work}"].mark)
    return ShopWork(cost, tracks)


def _group(kind: Kind) -> str:
    return "ship" if kind in SHIPS else "vehicle" if kind == Kind.VEHICLE else "mech"


def repair_cost(rules: Ruleset, unit: Spec, *, experimental_items: int = 0, quirk: Quirk | None = None) -> ShopWork:
    """For battle armor, `unit.troopers` is the number of damaged suits."""
    cost = Worked("Repair", "SP")
    if unit.kind == Kind.INFANTRY:
        raise Refusal("Infantry is not repaired. Hire replacement troopers instead.", field="kind")
    if unit.damage == Damage.NONE:
        cost = cost.plus("No damage", 0)
    elif unit.kind == Kind.BATTLE_ARMOR:
        each = rules["repair.other.battle_armor"]
        cost = cost.plus(f"{count(unit.troopers, 'damaged suit')} × {each}", unit.troopers * each.value, each.mark)
    elif unit.kind == Kind.PROTOMECH:
        each = rules["repair.other.protomech"]
        cost = cost.plus(f"{unit.tonnage} × {each}", unit.tons * each.value, each.mark)
    else:
        each = rules[f"repair.{_group(unit.kind)}.{unit.damage}"]
        cost = cost.plus(f"{name_of(unit.damage)}: {unit.tonnage} × {each}", unit.tons * each.value, each.mark)
        if unit.clan:
            each = rules[f"repair.clan.{unit.damage}"]
            cost = cost.plus(f"Clan surcharge: {unit.tonnage} × {each}", unit.tons * each.value, each.mark)
    if experimental_items:
        each = rules["repair.other.experimental_item"]
        label = f"{count(experimental_items, 'Experimental item')} × {each}"
        cost = cost.plus(label, experimental_items * each.value, each.mark)
    if quirk:
        factor = rules[f"repair.quirk.{quirk}"]
        cost = cost.times(name_of(quirk), factor.value, factor.mark)
    return _shop_work(rules, cost, unit.damage)


def refit_cost(rules: Ruleset, unit: Spec, refit: Refit) -> ShopWork:
    if unit.kind not in WEIGHED:
        raise Refusal("Only 'Mechs, fighters and vehicles take these refits.", field="kind")
    each = rules[f"refit.{_group(unit.kind)}.{refit}"]
    cost = Worked(name_of(refit), "SP").plus(f"{unit.tonnage} × {each}", unit.tons * each.value, each.mark)
    return _shop_work(rules, cost, refit)


def rearm_cost(rules: Ruleset, tons: Mapping[RulesLevel, Fraction]) -> Worked:
    cost = Worked("Rearming", "SP")
    for level in RulesLevel:
        if spent := tons.get(level):
            each = rules[f"rearm.{level}"]
            label = f"{name_of(level)} ammunition: {number(spent)} t × {each}"
            cost = cost.plus(label, spent * each.value, weakest(each.mark, Mark.OURS))
    return cost.rounded_up() if cost.steps else cost.plus("No ammunition spent", 0)
