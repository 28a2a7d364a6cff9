"""Spending an opposing or allied force's FP. docs/play/opposition.md describes the mix."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.dice import Dice
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.units import TROOPS, Kind

# The first kind of each is its main one.
MIXES = {
    "combined": (Kind.MECH, Kind.VEHICLE, Kind.BATTLE_ARMOR, Kind.INFANTRY),
    "mechs": (Kind.MECH,),
    "mechs_and_armor": (Kind.MECH, Kind.BATTLE_ARMOR),
    "conventional": (Kind.VEHICLE, Kind.BATTLE_ARMOR, Kind.INFANTRY),
}
WEIGHTS = ("light", "mixed", "heavy")
MOST_UNITS = 600
# Sums are counted in whole steps of FP. Only very odd house rules need more, and then prices round up to a step.
MOST_STEPS = 50_000
TROOPS_ALONE = 4


@dataclass(frozen=True)
class Slot:
    """A place in a force, before its design is rolled."""

    kind: str
    weight_class: str
    fp: Fraction


@dataclass(frozen=True)
class Plan:
    """`kept` has the places of the earlier units that stay."""

    kept: tuple[int, ...]
    new: tuple[Slot, ...]


def check_size(rules: Ruleset, budget: int) -> None:
    prices = [each.value for table in ("fp.mech", "fp.vehicle") for each in rules.table(table).values()]
    cheapest = min((price for price in prices if price > 0), default=0)
    if cheapest and budget > MOST_UNITS * cheapest:
        raise Refusal(f"{budget:,} FP could take more than {MOST_UNITS} units, which is too many to generate.")


def draw(dice: Dice, weights: Sequence[int]) -> tuple[int, int]:
    """The place that one die picks, with each place on as many faces as its weight; and the face."""
    left = face = (dice.roll(1, sum(weights))[0] - 1) % sum(weights) + 1
    place = 0
    while (left := left - weights[place]) > 0:
        place += 1
    return place, face


def _sums(prices: set[int], most: int) -> int:
    """Bit n is set if any number of units at these prices cost exactly n."""
    sums, mask = 1, (2 << most) - 1
    for price in prices:
        while price <= most:
            sums = (sums | sums << price) & mask
            price *= 2
    return sums


class _Purse:
    """What is left to spend. It takes only a unit that still lets the force reach the fullest spend."""

    def __init__(
        self, rules: Ruleset, budget: int, main: str, menu: Sequence[Slot], pinned: Sequence[Slot], held: Sequence[Slot]
    ) -> None:
        self.main = main
        common = math.lcm(*(slot.fp.denominator for slot in (*menu, *pinned, *held)))
        self.step = max(Fraction(1, common), Fraction(budget, MOST_STEPS))
        has_main = any(slot.kind == main and slot.fp <= budget for slot in menu)
        share = rules["opposition.mix.support_share"].value if has_main else 1
        each = rules["opposition.mix.fp_for_each_troop"].value
        troops = max(int(budget / each) if each > 0 else MOST_UNITS, 1 if has_main else TROOPS_ALONE)

        self.left = max(0, int(budget / self.step) - sum(map(self._price, pinned)))
        support = int(budget * share / self.step) - sum(self._price(slot) for slot in pinned if slot.kind != main)
        self.support = min(max(0, support), self.left)
        self.troops = max(0, min(troops, MOST_UNITS) - sum(slot.kind in TROOPS for slot in pinned))

        self.size = self.left
        mains = _sums({self._price(slot) for slot in menu if slot.kind == main}, self.size)
        self.mains_mirrored = int(f"{mains:0{self.size + 1}b}"[::-1], 2)
        # What the support can cost, for each number of platoons and squads allowed.
        self.supports = [_sums({self._price(s) for s in menu if s.kind not in (main, *TROOPS)}, self.size)]
        for _ in range(self.troops):
            sums = fewer = self.supports[-1]
            for price in {self._price(slot) for slot in menu if slot.kind in TROOPS and slot.fp <= budget}:
                sums |= fewer << price
            self.supports.append(sums & ((2 << self.size) - 1))
        while not self._can_spend(self.left, self.support, self.troops):
            self.left -= 1

    def _price(self, slot: Slot) -> int:
        return math.ceil(slot.fp / self.step)

    def _can_spend(self, left: int, support: int, troops: int) -> bool:
        if min(left, support, troops) < 0:
            return False
        return bool(self.mains_mirrored >> (self.size - left) & self.supports[troops] & ((2 << support) - 1))

    def _after(self, slot: Slot) -> tuple[int, int, int]:
        price = self._price(slot)
        return self.left - price, self.support - price * (slot.kind != self.main), self.troops - (slot.kind in TROOPS)

    def allows(self, slot: Slot) -> bool:
        return self._can_spend(*self._after(slot))

    def take(self, slot: Slot) -> bool:
        if allowed := self.allows(slot):
            self.left, self.support, self.troops = self._after(slot)
        return allowed


def slot_odds(rules: Ruleset, weight: str, menu: Sequence[Slot]) -> dict[Slot, int]:
    """A kind's chance is shared out among its slots. Even a slot with no chance serves where nothing else fits."""
    classes = rules.table(f"opposition.odds.{weight}")
    shares = {slot: abs(classes[slot.weight_class].value) if slot.weight_class else Fraction(1) for slot in menu}
    totals = {kind: sum(shares[slot] for slot in menu if slot.kind == kind) for kind in {s.kind for s in menu}}
    return {
        slot: max(1, int(1000 * rules[f"opposition.odds.kind.{slot.kind}"].value * share / (totals[slot.kind] or 1)))
        for slot, share in shares.items()
    }


def plan_force(
    rules: Ruleset,
    dice: Dice,
    budget: int,
    menu: Sequence[Slot],
    *,
    mix: str = "combined",
    weight: str = "mixed",
    pinned: Sequence[Slot] = (),
    earlier: Sequence[Slot] = (),
) -> Plan:
    """Spend as much of `budget` as a sensible mix of `menu` can.

    `pinned` units stay whatever they cost. Then each `earlier` one stays, in order, if the fullest spend is still
    possible with it; so a budget that goes away and comes back gets the same force again."""
    check_size(rules, budget)
    menu = [slot for slot in dict.fromkeys(menu) if slot.kind in MIXES[mix] and slot.fp > 0]
    purse = _Purse(rules, budget, MIXES[mix][0], menu, pinned, earlier)
    kept = [place for place, slot in enumerate(earlier) if purse.take(slot)]
    odds, new = slot_odds(rules, weight, menu), []
    while purse.left:
        fitting = [slot for slot in menu if purse.allows(slot)]
        new.append(fitting[draw(dice, [odds[slot] for slot in fitting])[0]])
        purse.take(new[-1])
    if budget and menu and not (pinned or kept or new):
        # As with the players, a single unit may always deploy.
        lightest = min(menu, key=lambda slot: slot.fp)
        return Plan((earlier.index(lightest),), ()) if lightest in earlier else Plan((), (lightest,))
    return Plan(tuple(kept), tuple(new))
