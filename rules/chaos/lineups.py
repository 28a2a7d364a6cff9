"""Choosing a generated force design by design: to a budget in BV (ruling 63), or within miniatures or a cap on units.

A force is drawn by the odds until it is about large enough. Then one unit at a time gives way to any that brings the
sum nearer, again by the odds. Each place has its crew before its design, so the search cannot pick the crews."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from rules.bv import adjusted_bv, piloting_column
from rules.chaos.opposition import MIXES, MOST_UNITS, TROOPS_ALONE, Slot, draw, slot_odds
from rules.dice import Dice
from rules.ruleset import Ruleset
from rules.units import TROOPS, Kind
from rules.working import Mark, Number, Worked, number

# FP are stored to four places.
FP_STEPS = 10_000
TRIES = 8
# The search goes on until it is within this share of the tolerance.
AIM = Fraction(2, 5)

# The Gunnery and Piloting of the crew of the new unit in each place.
Crews = Callable[[int], tuple[int, int]]


@dataclass(frozen=True)
class Option:
    """A design that may be chosen. `weight` is its chance among those of its slot, and `model` names its miniature."""

    slot: Slot
    model: str
    bv: int
    weight: int = 1
    motive: str = ""


@dataclass(frozen=True)
class Held:
    """A unit that the force has already. `price` is in the budget's measure."""

    kind: str
    model: str
    price: Number


@dataclass(frozen=True)
class Order:
    """`stock` has the miniatures that are free, by model; None is any number of everything."""

    budget: int
    by_bv: bool = False
    most_units: int = MOST_UNITS
    stock: Mapping[str, int] | None = None
    mix: str = "combined"
    weight: str = "mixed"


@dataclass(frozen=True)
class Lineup:
    """The places of the earlier units that stay, and of each new unit's option. `fits` if it is within tolerance."""

    kept: tuple[int, ...]
    new: tuple[int, ...]
    fits: bool


def other_side_bv(title: str, deployed_bv: Number, percent: int) -> Worked:
    label = f"{percent}% of the {number(deployed_bv)} adjusted BV deployed"
    return Worked(title, "BV").plus(label, Fraction(percent, 100) * deployed_bv, Mark.OURS).rounded()


def tolerance(rules: Ruleset, budget: Number) -> Fraction:
    """How far from its budget a force may be, and still count as filling it."""
    return budget * rules["opposition.size.tolerance"].value


def odds_of(rules: Ruleset, weight: str, options: Sequence[Option]) -> list[int]:
    """A kind that is in no mix, such as a track's extra fighter, is drawn by its options' weights alone."""
    totals: Counter[Slot] = Counter()
    for option in options:
        totals[option.slot] += option.weight
    odds = slot_odds(rules, weight, [slot for slot in totals if slot.kind in MIXES["combined"]])
    return [max(1, 100 * odds.get(each.slot, 1) * each.weight // totals[each.slot]) for each in options]


@cache
def _hundredths(kind: str, motive: str, gunnery: int, piloting: int) -> int:
    column = piloting_column(kind, motive, None if kind == Kind.INFANTRY else piloting)
    return adjusted_bv("", 100, gunnery, column).whole


def price_with(option: Option, skills: tuple[int, int]) -> int:
    """Its adjusted BV."""
    return (option.bv * _hundredths(option.slot.kind, option.motive, *skills) + 50) // 100


class _Search:
    """Sums are whole numbers: BV, or steps of FP. By FP a force never passes its budget."""

    def __init__(self, rules: Ruleset, dice: Dice, order: Order, options: Sequence[Option], crews: Crews) -> None:
        self.dice, self.order, self.options, self.crews = dice, order, options, crews
        self.scale = 1 if order.by_bv else FP_STEPS
        self.budget = order.budget * self.scale
        self.slack = int(tolerance(rules, self.budget))
        self.most, self.aim = (self.budget + self.slack, int(self.slack * AIM)) if order.by_bv else (self.budget, 0)
        self.odds = odds_of(rules, order.weight, options)
        self.main = MIXES[order.mix][0]
        self.most_support = int(self.budget * rules["opposition.mix.support_share"].value)
        each = rules["opposition.mix.fp_for_each_troop"].value
        each *= rules["opposition.size.bv_for_each_fp"].value if order.by_bv else 1
        self.most_troops = max(int(order.budget / each) if each > 0 else MOST_UNITS, 1)
        self.by_model: dict[str, list[int]] = defaultdict(list)
        for place, option in enumerate(options):
            if option.slot.kind in MIXES[order.mix] and (option.bv if order.by_bv else option.slot.fp) > 0:
                self.by_model[option.model].append(place)
        self._prices: dict[tuple[int, int] | None, list[int]] = {}

    def prices(self, place: int) -> list[int]:
        """Of each option, with the crew of this place."""
        skills = self.crews(place) if self.order.by_bv else None
        if skills not in self._prices:
            self._prices[skills] = [
                price_with(each, skills) if skills else int(each.slot.fp * FP_STEPS) for each in self.options
            ]
        return self._prices[skills]

    def miss(self, total: int) -> int:
        """Passing the most allowed is worse than any shortfall."""
        return abs(total - self.budget) + (self.budget if total > self.most else 0)

    def has_model(self, used: Counter[str], model: str) -> bool:
        return self.order.stock is None or used[model] < self.order.stock.get(model, 0)


class _Force:
    """One try. Unless it is `strict`, support may take the place of the main kind."""

    def __init__(self, search: _Search, held: Sequence[Held], *, strict: bool = True) -> None:
        self.search, self.strict = search, strict
        self.total = self.support = self.troops = self.units = 0
        self.models: Counter[str] = Counter()
        self.new: list[int] = []
        for each in held:
            self.hold(each)

    def _count(self, kind: str, model: str, price: int, sign: int) -> None:
        self.total += sign * price
        self.support += sign * price * (kind != self.search.main)
        self.troops += sign * (kind in TROOPS)
        self.units += sign
        self.models[model] += sign

    def hold(self, unit: Held) -> None:
        self._count(unit.kind, unit.model, int(unit.price * self.search.scale), 1)

    def can_hold(self, unit: Held) -> bool:
        search = self.search
        room = self.total + int(unit.price * search.scale) <= search.most and self.units < search.order.most_units
        return room and search.has_model(self.models, unit.model)

    @property
    def miss(self) -> int:
        return self.search.miss(self.total)

    @property
    def hopeless(self) -> bool:
        """Once filled: at its cap and far short, with the strongest that it can have, so another try is of no use."""
        return self.units >= self.search.order.most_units and self.search.budget - self.total > 4 * self.search.slack

    def _move(self, place: int, option: int, sign: int) -> None:
        chosen = self.search.options[option]
        self._count(chosen.slot.kind, chosen.model, self.search.prices(place)[option], sign)

    def _allowed(self, prices: list[int]) -> Iterator[int]:
        search = self.search
        most_troops = search.most_troops
        if not self.strict:
            most_troops = MOST_UNITS if search.order.stock is not None else max(most_troops, TROOPS_ALONE)
        for model, variants in search.by_model.items():
            for option in variants if search.has_model(self.models, model) else ():
                kind = search.options[option].slot.kind
                too_much = self.strict and self.support + prices[option] > search.most_support
                if kind == search.main or not (too_much or (kind in TROOPS and self.troops >= most_troops)):
                    yield option

    def _draw(self, place: int, beat: int | None = None) -> int | None:
        """An option for the place; with `beat`, one that leaves a smaller miss than that."""
        search, prices = self.search, self.search.prices(place)
        found = [o for o in self._allowed(prices) if beat is None or search.miss(self.total + prices[o]) < beat]
        return found[draw(search.dice, [search.odds[option] for option in found])[0]] if found else None

    def _add(self, beat: int | None = None) -> bool:
        place = len(self.new)
        if self.units >= self.search.order.most_units or (option := self._draw(place, beat)) is None:
            return False
        self.new.append(option)
        self._move(place, option, 1)
        return True

    def _swap(self, place: int) -> None:
        miss = self.miss
        self._move(place, self.new[place], -1)
        if (better := self._draw(place, miss)) is not None:
            self.new[place] = better
        self._move(place, self.new[place], 1)

    def _drop_last(self) -> None:
        place = len(self.new) - 1
        if self.new and self.search.miss(self.total - self.search.prices(place)[self.new[place]]) < self.miss:
            self._move(place, self.new.pop(), -1)

    def fill(self) -> "_Force":
        """It stops half a unit short of the budget, so that the swaps go up as often as down."""
        budget, aim = self.search.budget, self.search.aim
        while self.total + self.total // (2 * self.units or 1) < budget and self._add():
            pass
        before = None
        while aim < self.miss != before:
            before = self.miss
            for place in reversed(range(len(self.new))):
                if self.miss > aim:
                    self._swap(place)
            if self.miss == before:
                self._drop_last()
                self._add(self.miss)
        return self


def _best_try(search: _Search, held: Sequence[Held], *, strict: bool) -> _Force:
    best = _Force(search, held, strict=strict).fill()
    for _ in range(TRIES - 1):
        if best.miss <= search.aim or best.hopeless:
            break
        best = min(best, _Force(search, held, strict=strict).fill(), key=lambda force: force.miss)
    return best


def _filled(search: _Search, held: Sequence[Held]) -> _Force:
    force = _best_try(search, held, strict=True)
    if force.miss <= search.slack or force.hopeless or len(MIXES[search.order.mix]) == 1:
        return force
    return min(force, _best_try(search, held, strict=False), key=lambda each: each.miss)


def _lone_unit(search: _Search, earlier: Sequence[Held]) -> Lineup:
    """As with the players, a single unit may always deploy."""
    prices, none = search.prices(0), Counter[str]()
    able = [option for model, each in search.by_model.items() if search.has_model(none, model) for option in each]
    choices = [
        (int(unit.price * search.scale), Lineup((place,), (), False))
        for place, unit in enumerate(earlier)
        if search.has_model(none, unit.model)
    ]
    choices += [(prices[option], Lineup((), (option,), False)) for option in able]
    return min(choices, key=lambda choice: choice[0])[1] if choices else Lineup((), (), False)


def choose_lineup(
    rules: Ruleset,
    dice: Dice,
    order: Order,
    options: Sequence[Option],
    crews: Crews,
    *,
    pinned: Sequence[Held] = (),
    earlier: Sequence[Held] = (),
    led: bool = False,
) -> Lineup:
    """`pinned` units stay whatever they cost. `earlier` ones stay, in order, as far as the budget can still be met
    with them; if the force is `led`, the first is its commander, and stays wherever there is room for it."""
    search = _Search(rules, dice, order, options, crews)
    force, kept = _Force(search, pinned), list[int]()
    misses = [force.miss]
    for place, unit in enumerate(earlier):
        if force.can_hold(unit):
            force.hold(unit)
            kept.append(place)
            misses.append(force.miss)
    least = int(led and kept[:1] == [0])
    nearest = min(range(least, len(misses)), key=misses.__getitem__)
    if misses[nearest] <= (search.slack if order.by_bv else 0):
        return Lineup(tuple(kept[:nearest]), (), True)
    tries, dropped = [], 0
    while True:
        staying = kept[: max(len(kept) - dropped, least)]
        tries.append((_filled(search, [*pinned, *(earlier[place] for place in staying)]), staying))
        if tries[-1][0].miss <= search.slack or len(staying) == least:
            break
        dropped = 2 * dropped or 1
    force, staying = min(tries, key=lambda each: each[0].miss)
    if not force.units and order.most_units > 0:
        return _lone_unit(search, earlier)
    return Lineup(tuple(staying), tuple(force.new), force.miss <= search.slack)
