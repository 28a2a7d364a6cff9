"""Plays forces through whole campaigns of tracks. Run it as `python -m scripts.simulate_tracks`.

docs/develop/track-economy.md states the assumptions and discusses the result.
"""

import argparse
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from importlib import resources
from typing import NamedTuple

from campaigns.formats.track_packs import read_pack
from rules.chaos import money
from rules.chaos.crews import healing_cost
from rules.chaos.money import Money, Rates
from rules.chaos.objectives import TrackObjective, objectives_for
from rules.chaos.packs import Packed
from rules.chaos.prices import sale_price
from rules.chaos.rating import force_points, force_rating
from rules.chaos.repairs import rearm_cost, repair_cost
from rules.chaos.tracks import Option, after_earning, bar_to_borrowing, earnings, fp_limit
from rules.dice import Dice, RandomDice
from rules.generator import tracks as generator
from rules.generator.cast import Setting
from rules.generator.chance import below, pick
from rules.generator.figures import means_of, new_lance, resized
from rules.ruleset import Ruleset, default_ruleset
from rules.units import OUT_OF_ACTION, Damage, Formation, Kind, RulesLevel, Spec, TechBase, worst
from scripts.simulate_contracts import LOSER_DAMAGE, WINNER_DAMAGE

TRACKS = 7
AMMUNITION_TONS = Fraction(1)


class Start(NamedTuple):
    units: Sequence[Spec]
    formation: Formation = Formation.LANCE


_CLAN = [replace(unit, tech_base=TechBase.CLAN) for unit in new_lance(modern=4)]
FORCES = {
    "Introductory lance": Start(new_lance(modern=0)),
    "Lance, rated D": Start(new_lance(modern=1)),
    "Lance, rated A": Start(new_lance(modern=4)),
    "Introductory company": Start(new_lance(modern=0) * 3),
    "Clan star": Start([*_CLAN, _CLAN[0]], Formation.STAR),
}


@dataclass
class Machine:
    whole: Spec
    spec: Spec
    in_shop: int = 0

    @property
    def ready(self) -> bool:
        return not self.in_shop and self.spec.damage not in OUT_OF_ACTION


class Prices:
    """The rules' answers, each worked out once."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.fp = cache(lambda unit: force_points(rules, [unit]).value)
        self.sale = cache(lambda unit: sale_price(rules, unit).whole)
        self.repair = cache(lambda unit: ((work := repair_cost(rules, unit)).sp.whole, work.downtime))
        self.rate = cache(lambda units, formation: force_rating(rules, units, formation).rate.value)
        self.rearm = {level: rearm_cost(rules, {level: AMMUNITION_TONS}).whole for level in RulesLevel}
        self.wound = healing_cost(rules, Kind.MECH, 1).whole


class Force:
    def __init__(self, prices: Prices, start: Start) -> None:
        self.prices, self.rules, self.formation = prices, prices.rules, start.formation
        self.machines = [Machine(unit, unit) for unit in start.units]
        self.wp, self.debt = int(self.rules["start.wp"]), 0
        self.best_rate = Fraction(0)
        self.last_on_debt = self.met_debt = False
        # Ammunition and wounds, in SP, that have yet to be paid for.
        self.sundries = 0

    @property
    def specs(self) -> tuple[Spec, ...]:
        return tuple(machine.spec for machine in self.machines)

    @property
    def rates(self) -> Rates:
        """Only a sale or a wreck changes the rate."""
        counted = tuple(machine.whole for machine in self.machines if machine.spec.damage != Damage.DESTROYED)
        return Rates(self.prices.rate(counted, self.formation), self.best_rate)

    def worth(self, rate: Fraction) -> Fraction:
        return self.wp - self.debt + (sum(map(self.prices.sale, self.specs)) - self.sundries) / rate

    def _pay(self, sp: int, keep: int) -> bool:
        rates = self.rates
        wp = money.needed_for(self.rules, sp, Money.WP, Money.SP, rates)
        if self.debt or wp > self.wp - keep:
            return False
        self.wp, self.best_rate = self.wp - wp, rates.back
        return True

    def mend(self, next_cost: int) -> None:
        """The cheapest repair first. It keeps back the next track's cost, unless fewer than two units could fight."""
        damaged = (machine for machine in self.machines if machine.spec.damage != Damage.NONE)
        for machine in sorted(damaged, key=lambda machine: self.prices.repair(machine.spec)):
            sp, downtime = self.prices.repair(machine.spec)
            desperate = not machine.ready and sum(spec.damage not in OUT_OF_ACTION for spec in self.specs) < 2
            if self._pay(sp, 0 if desperate else next_cost):
                machine.spec, machine.in_shop = machine.whole, downtime
        if self.sundries and self._pay(self.sundries, next_cost):
            self.sundries = 0

    def pass_track(self) -> None:
        for machine in self.machines:
            machine.in_shop = max(0, machine.in_shop - 1)

    def _deployed(self, share_percent: int) -> Iterator[Machine]:
        """The heaviest first, and one at least."""
        room = fp_limit(sum(map(self.prices.fp, self.specs)), share_percent).value
        ready = sorted((machine for machine in self.machines if machine.ready), key=lambda each: -each.spec.tons)
        for machine in ready:
            if self.prices.fp(machine.spec) <= room or machine is ready[0]:
                room -= self.prices.fp(machine.spec)
                yield machine

    def _sell_until_clear(self) -> None:
        for machine in sorted(self.machines, key=lambda machine: (machine.ready, self.prices.sale(machine.spec))):
            if self.debt and not machine.in_shop:
                self.machines = [other for other in self.machines if other is not machine]
                sold = money.convert(self.rules, self.prices.sale(machine.spec), Money.SP, Money.WP, self.rates)
                self._earn(sold.received.whole)

    def _earn(self, wp: int) -> None:
        after = after_earning(wp, wp=self.wp, debt=self.debt)
        self.wp, self.debt = after.wp, after.debt

    def fight(self, dice: Dice, track: Packed, odds: Fraction, *, refit: bool) -> list[str]:
        """Gives the keys of the next tracks that the result opens."""
        terms, objectives = track.terms, objectives_for(track.terms["objectives"], track.terms.get("role", ""))
        self.last_on_debt = not refit and terms["cost"] > self.wp
        self.met_debt |= self.last_on_debt
        self._earn(0 if refit else -terms["cost"])
        times = _achieved(dice, objectives, odds)
        goals = [each.achieved(times[place]) for place, each in enumerate(objectives)]
        aims = [Fraction(times[place], each.full_times) for place, each in enumerate(objectives) if not each.penalty]
        won = 2 * sum(aims) >= len(aims)
        for machine in list(self._deployed(terms["share_percent"])):
            damage = _damage(dice, WINNER_DAMAGE if won else LOSER_DAMAGE)
            machine.spec = replace(machine.spec, damage=worst(machine.spec.damage, damage))
            self.sundries += self.prices.rearm[machine.spec.rules_level] + self.prices.wound * (damage in OUT_OF_ACTION)
        options = [Option(row["bonus"], chosen=place == 0) for place, row in enumerate(terms["options"])]
        self._earn(earnings(self.rules, goals, options, refit=refit).whole)
        self.pass_track()
        self._sell_until_clear()
        return _onward(track, [place for place in times if times[place]], held=won)


def _achieved(dice: Dice, objectives: Sequence[TrackObjective], odds: Fraction) -> dict[int, int]:
    """The times, by place. A group is climbed a grade at a time, and a penalty comes at the opposite odds."""
    times, failed = {}, set()
    for place, each in sorted(enumerate(objectives), key=lambda pair: pair[1].reward):
        hits = sum(below(dice, odds.denominator) < odds.numerator for _ in range(each.full_times))
        times[place] = 0 if each.group in failed else each.full_times - hits if each.penalty else hits
        if each.group and not hits:
            failed.add(each.group)
    return times


def _onward(track: Packed, met: Sequence[int], *, held: bool) -> list[str]:
    objectives = objectives_for(track.terms["objectives"], track.terms.get("role", ""))
    closed = [key for key, condition in track.conditions.items() if not condition.holds(objectives, met, held=held)]
    return [key for key in track.next if key not in closed]


def _damage(dice: Dice, chances: Sequence[int]) -> Damage:
    roll = below(dice, 100)
    return next(damage for place, damage in enumerate(Damage) if roll < sum(chances[: place + 1]))


# Gives tracks to a force that has no next one.
Source = Callable[[Force, Dice], Sequence[Packed]]


def _order(force: Force, *, harsh: bool = False) -> generator.Order:
    return generator.Order(means_of(force.rules, force.specs, force.formation), Setting(3025), harsh=harsh)


@cache
def _shipped(file: str = "the_thirsty_war.toml") -> Sequence[Packed]:
    return read_pack((resources.files("campaigns.tracks") / "packs" / file).read_bytes()).tracks


def _sized(force: Force, dice: Dice) -> Sequence[Packed]:
    means = _order(force).means
    return [replace(t, terms=t.terms | {"objectives": resized(force.rules, means, t.terms)}) for t in _shipped()]


SOURCES: dict[str, Source] = {
    "Generated as it goes": lambda force, dice: generator.offers(force.rules, dice, _order(force)),
    "A generated arc": lambda force, dice: generator.arc(force.rules, dice, _order(force), TRACKS),
    "The Thirsty War": lambda force, dice: _shipped(),
    "The Thirsty War, resized": _sized,
    "Six Days on Tern": lambda force, dice: _shipped("six_days_on_tern.toml"),
    "Harsh, as it goes": lambda force, dice: generator.offers(force.rules, dice, _order(force, harsh=True)),
}


class Result(NamedTuple):
    change: Fraction
    met_debt: bool


def campaign(prices: Prices, dice: Dice, start: Start, source: Source, odds: Fraction) -> Result:
    force = Force(prices, start)
    rate = force.rates.current
    before, passed = force.worth(rate), 0
    known: dict[str, Packed] = {}
    choices: list[Packed] = []
    while passed < TRACKS and force.machines:
        if not choices:
            known = {track.key: track for track in source(force, dice)}
            choices = [track for track in known.values() if track.opening]
        cheapest = min(choices, key=lambda track: track.terms["cost"])
        force.mend(cheapest.terms["cost"])
        passed += 1
        if not any(machine.ready for machine in force.machines):
            force.pass_track()
            continue
        affordable = [track for track in choices if track.terms["cost"] <= force.wp]
        track = pick(dice, affordable or [cheapest])
        refit = not affordable and bool(bar_to_borrowing(debt=force.debt, last_on_debt=force.last_on_debt))
        if refit:
            force.pass_track()
            onward = _onward(track, (), held=False)
            passed += bool(onward)
            track = known[pick(dice, onward)] if onward else track
        choices = [known[key] for key in force.fight(dice, track, odds, refit=refit)]
    force.mend(0)
    return Result(force.worth(rate) - before, force.met_debt)


class Summary(NamedTuple):
    grew: float
    met_debt: float
    median: float


def summary(rules: Ruleset, force: str, source: str, odds: Fraction, *, runs: int, seed: int) -> Summary:
    prices, dice = Prices(rules), RandomDice(seed)
    results = [campaign(prices, dice, FORCES[force], SOURCES[source], odds) for _ in range(runs)]
    return Summary(
        sum(result.change > 0 for result in results) / runs,
        sum(result.met_debt for result in results) / runs,
        float(statistics.median(result.change for result in results)),
    )


def report(rules: Ruleset, *, runs: int, seed: int, sources: Sequence[str] = tuple(SOURCES)) -> Iterator[str]:
    """The lines of a Markdown table."""
    yield "| Tracks | Force | 2 in 3: grew | met debt | median WP | 1 in 3: grew | met debt | median WP |"
    yield "|---|---|" + "--:|" * 6
    for source in sources:
        for place, force in enumerate(FORCES):
            cells = [source if place == 0 else "", force]
            for odds in (Fraction(2, 3), Fraction(1, 3)):
                found = summary(rules, force, source, odds, runs=runs, seed=seed)
                cells += [f"{found.grew:.0%}", f"{found.met_debt:.0%}", f"{found.median:+,.0f}".replace("-", "−")]
            yield f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Plays forces through whole campaigns of tracks.")
    parser.add_argument("--runs", type=int, default=250, help="campaigns for each figure")
    parser.add_argument("--seed", type=int, default=3025)
    parser.add_argument("--tracks", action="append", choices=SOURCES, help="only these rows")
    parser.add_argument("--rule", action="append", default=[], help="such as generator.usual.multiple=2.5")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1.")
    house = {key: value for key, _, value in (rule.partition("=") for rule in options.rule)}
    if unknown := [key for key in house if key not in default_ruleset()]:
        parser.error(f"There is no rule {unknown[0]}.")
    try:
        ruleset = default_ruleset().with_house_rules(house)
    except (ValueError, ZeroDivisionError):
        parser.error("A rule's value must be a number.")
    for line in report(ruleset, runs=options.runs, seed=options.seed, sources=options.tracks or tuple(SOURCES)):
        print(line, flush=True)
