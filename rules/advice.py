"""Advice for players: which units to send, which repairs to buy, and the risk of a track."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import reduce
from operator import add

from rules.chaos.money import Money, Rates, convert, raise_sp, worth_in_wp
from rules.chaos.objectives import TrackObjective
from rules.chaos.track_odds import Sums, sums_of
from rules.chaos.tracks import Objective, Option, earnings
from rules.knapsack import Choice, best_choice
from rules.names import count
from rules.ruleset import Ruleset
from rules.units import OUT_OF_ACTION, TROOPS, Damage, Kind, Spec
from rules.working import Mark, Number, Worked, nearest, number


class Measure(StrEnum):
    FP = "FP"
    TONS = "tons"
    BV = "BV"


@dataclass(frozen=True)
class Limit:
    measure: Measure
    most: Number

    def __str__(self) -> str:
        return f"{number(self.most)} {self.measure}"


@dataclass(frozen=True)
class Harm:
    """BV that a unit has lost, and the job that brings it back: repair, replace, rearm or heal."""

    work: str
    label: str
    bv: int


def harms(
    rules: Ruleset, unit: Spec, bv: int, *, casualties: int = 0, suits: int = 0, dry: bool = False, wounds: int = 0
) -> list[Harm]:
    """`bv` is the unit's when sound, and the harms never add up to more. One that is out of action has lost it all to
    that, so rearming it alone brings back nothing."""
    if unit.damage in OUT_OF_ACTION:
        return [Harm("replace" if unit.kind in TROOPS else "repair", f"{unit.damage}, so it cannot deploy", bv)]
    lost = rules.table("advice.bv_lost")
    shares = []
    if casualties:
        shares.append(
            ("replace", f"{casualties} of {unit.troopers} troopers lost", Fraction(casualties, unit.troopers))
        )
    if suits and unit.kind == Kind.BATTLE_ARMOR:
        shares.append(("repair", f"{count(suits, 'suit')} damaged", lost["minor"].value * suits / unit.troopers))
    if unit.kind not in TROOPS and unit.damage != Damage.NONE:
        shares.append(("repair", f"{unit.damage} damage", lost[unit.damage].value))
    if dry:
        shares.append(("rearm", "ammunition spent", lost["spent_ammunition"].value))
    if wounds:
        shares.append(("heal", count(wounds, "wound"), lost["wound"].value * wounds))
    found, left = [], bv
    for work, label, share in shares:
        found.append(Harm(work, label, min(max(nearest(share * bv), 0), left)))
        left -= found[-1].bv
    return found


@dataclass(frozen=True)
class Candidate:
    """A unit that could deploy. `bv` is adjusted for its crew, and None if unknown."""

    name: str
    fp: Fraction
    tons: Fraction
    bv: int | None
    harms: tuple[Harm, ...] = ()

    def cost(self, measure: Measure) -> Number:
        return self.fp if measure == Measure.FP else self.tons if measure == Measure.TONS else self.bv or 0

    @property
    def lost(self) -> int:
        return sum(harm.bv for harm in self.harms)


@dataclass(frozen=True)
class Suggestion:
    places: tuple[int, ...]
    strength: Worked
    costs: tuple[Worked, ...]
    proven: bool


def _pick(units: Sequence[Candidate], values: Sequence[int], limits: Sequence[Limit]) -> Choice:
    def fits(places: Sequence[int], within: Sequence[Limit]) -> bool:
        return all(sum(units[place].cost(each.measure) for place in places) <= each.most for each in within)

    choice = best_choice(values, *(([unit.cost(each.measure) for unit in units], each.most) for each in limits))
    places = list(choice.places)
    for place in (place for place, value in enumerate(values) if not value and place not in choice.places):
        places += [place] * fits([*places, place], limits)
    # A single unit may always deploy, whatever its FP.
    others = [each for each in limits if each.measure != Measure.FP]
    alone = max((p for p in range(len(units)) if fits([p], others)), key=values.__getitem__, default=None)
    if alone is not None and (not places or values[alone] > sum(values[place] for place in places)):
        places = [alone]
    return Choice(tuple(places), choice.proven)


def suggest_force(units: Sequence[Candidate], limits: Sequence[Limit]) -> Suggestion:
    """The most BV within one or two limits. Harm counts against a unit, except under a BV limit, which counts it in
    full; there the sound units are tried first, and one of unknown BV cannot go."""
    by_bv = any(limit.measure == Measure.BV for limit in limits)
    able = [place for place, unit in enumerate(units) if not (by_bv and unit.bv is None)]
    able.sort(key=lambda place: Fraction(units[place].lost, units[place].bv or 1))
    values = [(units[place].bv or 0) - (0 if by_bv else units[place].lost) for place in able]
    choice = _pick([units[place] for place in able], values, limits)
    places = tuple(sorted(able[place] for place in choice.places))
    strength = Worked("Adjusted BV", "BV")
    for unit in (units[place] for place in places):
        strength = strength.note(f"{unit.name}: unknown") if unit.bv is None else strength.plus(unit.name, unit.bv)
        for harm in () if by_bv else unit.harms:
            strength = strength.plus(f"{unit.name}: {harm.label}", -harm.bv, Mark.OURS)
    costs = []
    for limit in limits:
        costs.append(Worked(f"Used, of {limit}", limit.measure))
        for place in places:
            costs[-1] = costs[-1].plus(units[place].name, units[place].cost(limit.measure))
    return Suggestion(places, strength, tuple(costs), choice.proven)


@dataclass(frozen=True)
class Purse:
    wp: int
    sp: int
    cbills: int
    rates: Rates

    def left_after(self, rules: Ruleset, bill: int, rate: Fraction | None = None) -> int | None:
        """Its worth in WP once a bill in SP is paid, or None if that cannot be. `rate` is the force's by then."""
        held, best = {Money.WP: self.wp, Money.SP: self.sp - bill, Money.CBILLS: self.cbills}, self.rates.best
        for conversion in raise_sp(rules, bill - self.sp, wp=self.wp, cbills=self.cbills, rates=self.rates):
            held[conversion.source] -= conversion.taken
            held[Money.SP] += conversion.received.whole
            if conversion.source == Money.WP:
                best = self.rates.back
        if held[Money.SP] < 0:
            return None
        rates = Rates(rate or self.rates.current, best)
        return worth_in_wp(rules, wp=held[Money.WP], sp=held[Money.SP], cbills=held[Money.CBILLS], rates=rates)

    def cbills_in_sp(self, rules: Ruleset) -> int:
        return convert(rules, self.cbills, Money.CBILLS, Money.SP, self.rates).received.whole

    def spendable(self, rules: Ruleset, keep: int, rate: Fraction | None = None) -> int:
        """The largest bill in SP that leaves `keep` WP, or 0."""

        def too_much(bill: int) -> bool:
            left = self.left_after(rules, bill, rate)
            return left is None or left < keep

        bills = range(self.sp + self.cbills_in_sp(rules) + int(self.wp * self.rates.current) + 1)
        return max(bisect_left(bills, True, key=too_much) - 1, 0)


def best_repairs(jobs: Sequence[tuple[int, int]], budget: int) -> tuple[int, ...]:
    """Each job is a cost and the BV that it brings back. Gives the places of the cheapest of the best choices."""
    return best_choice([bv for _, bv in jobs], ([cost for cost, _ in jobs], budget)).places


@dataclass(frozen=True)
class Outlook:
    """`endings` pairs each possible balance, lowest first, with its chance. One below 0 is debt."""

    endings: tuple[tuple[int, Fraction], ...]
    # If not, balances that lie close together were counted as the least of them.
    exact: bool = True

    @property
    def worst(self) -> int:
        return self.endings[0][0]

    @property
    def best(self) -> int:
        return self.endings[-1][0]

    @property
    def debt(self) -> Worked:
        chance = Worked("Chance of ending in debt", "%")
        if not self.exact and self.worst < 0:
            chance = chance.note("There are too many results to list, so close ones count as the lowest of them")
        for balance, share in self.endings:
            if balance < 0:
                chance = chance.plus(f"Ends {-balance:,} WP in debt", 100 * share)
        return chance if chance.steps else chance.plus("No result that can happen leaves a debt", 0)

    @property
    def average(self) -> Worked:
        average = Worked("Average balance afterward", "WP")
        for balance, share in self.endings:
            average = average.plus(f"{number(balance)} WP, {number(100 * share)}% of the time", balance * share)
        return average.rounded()


def outlook(
    rules: Ruleset,
    balance: int,
    objectives: Sequence[tuple[TrackObjective | int, Fraction]],
    options: Sequence[Option] = (),
    *,
    refit: bool = False,
    share_percent: int = 100,
) -> Outlook:
    """`balance` is the force's once the track is paid for. Each objective, or plain reward, comes with the chance of
    meeting it, whatever becomes of the others. Forces that join one track each earn a share."""
    groups: dict[str | int, Sums] = {}
    penalties, nothing = [], Sums({None: 1})
    for place, (given, odds) in enumerate(objectives):
        objective = TrackObjective("", given) if isinstance(given, int) else given
        if objective.penalty:
            penalties.append(sums_of(objective, Fraction(odds)))
        else:
            group = objective.group.casefold() or place
            groups[group] = groups.get(group, nothing).combined(sums_of(objective, Fraction(odds)), max)
    rewards = reduce(lambda so_far, group: so_far.combined(group, add), groups.values(), nothing)
    earned: Counter[int | None] = Counter()
    for reward, weight in rewards.weights.items():
        earned[earnings(rules, [Objective(reward or 0, reward is not None)], options, refit=refit).whole] += weight
    net = reduce(lambda so_far, each: so_far.combined(each, add), penalties, Sums(earned, exact=rewards.exact))
    endings: Counter[int] = Counter()
    for amount, weight in net.weights.items():
        endings[balance + (amount or 0) * share_percent // 100] += weight
    whole = endings.total()
    return Outlook(tuple((ending, Fraction(weight, whole)) for ending, weight in sorted(endings.items())), net.exact)
