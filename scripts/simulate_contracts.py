"""Plays mercenary companies through a season of contracts. Run it as `python -m scripts.simulate_contracts`.

docs/develop/contract-economy.md states the assumptions and discusses the result.
"""

import argparse
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

from rules.dice import Dice, RandomDice
from rules.fortune.clauses import agree_clauses, clause_points
from rules.fortune.contracts import MISSIONS, Side, Size, contract_terms, rolled_tonnage
from rules.fortune.leaving import Casualty, breaks_contract, tons_short
from rules.fortune.settlement import Service, repair_bill, salaries, salvage_worth, statement, upkeep_cost
from rules.ruleset import Ruleset, default_ruleset
from rules.units import Damage
from rules.working import nearest

CONTRACTS = 12


class Mech(NamedTuple):
    tons: int
    value: int


# Heaviest first. The enemy always has the same.
ROSTER = (
    Mech(70, 6_100_000),
    Mech(65, 5_400_000),
    Mech(55, 5_000_000),
    Mech(55, 4_500_000),
    Mech(50, 3_600_000),
    Mech(50, 3_500_000),
    Mech(35, 2_500_000),
    Mech(20, 1_500_000),
)
GUNNERIES = (4, 4, 4, 4, 5, 5, 5, 5)

# The chance in a hundred of each level of damage, from none to destroyed.
WINNER_DAMAGE = (20, 40, 25, 10, 5)
LOSER_DAMAGE = (5, 20, 30, 25, 20)
IMMOBILE_IF_CRIPPLED = 33
RAIDER_HOLDS_FIELD = 50


@dataclass(frozen=True)
class Company:
    """`wins` is its chance in a hundred. One that `flees` gives up the field before a shot is fired, and one that
    `scuttles` as soon as its losses excuse that."""

    wins: int
    token: bool = False
    flees: bool = False
    scuttles: bool = False


@dataclass(frozen=True)
class Market:
    """`bid` places the winning bid between the defender's pay (0) and the highest bid (1)."""

    bid: Fraction = Fraction(1, 2)
    clauses: tuple[tuple[str, int], ...] = (("paid_transport", 1), ("loss_compensation", 1))


USUAL = Market()
COMPANIES = {
    "Wins three in four": Company(75),
    "Wins half": Company(50),
    "Wins one in four": Company(25),
    "Throws with a token unit, which fights": Company(0, token=True),
    "Throws with a token unit, which flees": Company(0, token=True, flees=True),
    "Throws with a full force, which flees": Company(0, flees=True),
    "Throws with a full force, which leaves once it may": Company(0, scuttles=True),
}
MARKETS = {
    "Lowest bids": replace(USUAL, bid=Fraction(0)),
    "Highest bids": replace(USUAL, bid=Fraction(1)),
    "No money clauses": replace(USUAL, clauses=()),
    "Salvage and transport": replace(USUAL, clauses=(("salvage_rights", 2), ("paid_transport", 1))),
    "Full compensation": replace(USUAL, clauses=(("loss_compensation", 3),)),
}


def _happens(dice: Dice, chance: int) -> bool:
    return dice.roll(1, 100)[0] <= chance


@cache
def _force(roster: tuple[Mech, ...], limit: int) -> tuple[Mech, ...]:
    """The most tons that fit."""
    forces = (force for size in range(len(roster) + 1) for force in combinations(roster, size))
    return max((force for force in forces if _tons(force) <= limit), key=_tons)


def _tons(force: Sequence[Mech]) -> int:
    return sum(mech.tons for mech in force)


def _value(force: Sequence[Mech]) -> int:
    return sum(mech.value for mech in force)


def _fate(dice: Dice, chances: Sequence[int]) -> tuple[Damage, bool]:
    """A unit's damage, and whether it cannot leave the field."""
    roll = dice.roll(1, 100)[0]
    damage = next(level for place, level in enumerate(Damage, 1) if roll <= sum(chances[:place]))
    return damage, damage == Damage.DESTROYED or (damage == Damage.CRIPPLED and _happens(dice, IMMOBILE_IF_CRIPPLED))


def _contract(
    rules: Ruleset, dice: Dice, company: Company, market: Market, roster: Sequence[Mech]
) -> tuple[int, list[Mech]]:
    """The change in cash once everything is paid and repaired, and the units that come home."""
    size = Size.SMALL if _happens(dice, 50) else Size.MEDIUM
    limit, mission = rolled_tonnage(rules, size, sum(dice.roll(2, 6))), MISSIONS[sum(dice.roll(2, 6))]
    terms, attacks = contract_terms(rules, mission, limit), _happens(dice, 50)
    pay = terms.defender_pay.whole
    if attacks:
        pay += nearest((terms.max_bid.whole - pay) * market.bid)
    spent, side = dict(market.clauses), Side.ATTACKER if attacks else Side.DEFENDER
    agreed = agree_clauses(rules, spent, clause_points(rules), side=side, mission=mission, size=size)

    won = holds = _happens(dice, company.wins)
    raid_succeeded = terms.defender_salvage_percent and won == attacks
    if raid_succeeded and company.wins and not _happens(dice, RAIDER_HOLDS_FIELD):
        holds = not attacks
    ours, theirs = (WINNER_DAMAGE, LOSER_DAMAGE) if won else (LOSER_DAMAGE, WINNER_DAMAGE)
    force = (min(roster),) if company.token else _force(tuple(roster), limit)

    home, bills, lost = list(roster), [], []
    casualties = [Casualty("", Fraction(mech.tons)) for mech in force]
    for place, mech in enumerate(() if company.flees else force):
        damage, stuck = _fate(dice, ours)
        if company.scuttles and tons_short(rules, casualties).value <= 0:
            damage, stuck = Damage.NONE, False
        casualties[place] = replace(casualties[place], after=damage)
        if stuck and not holds:
            home.remove(mech)
            lost.append(mech.value)
        else:
            bills.append(repair_bill(rules, mech.value, damage).whole)
    enemies = [(mech, *_fate(dice, theirs)) for mech in _force(ROSTER, limit)] if holds else []

    left_early = not holds and (company.flees or not terms.turns)
    service = Service(
        pay,
        won,
        limit,
        Fraction(_tons(force)),
        holds_field=holds,
        salvage_percent=agreed.salvage_percent,
        salvage=[("", salvage_worth(rules, mech.value, damage)) for mech, damage, stuck in enemies if stuck],
        loss_percent=agreed.loss_percent,
        losses=[("", amount) for amount in (*bills, *lost)],
        paid_transport="paid_transport" in spent,
        broken=breaks_contract(rules, casualties, success=won, left_early=left_early),
    )
    paid = statement(rules, service)
    income = paid.mission_pay.whole + paid.salvage.whole + paid.compensation.whole
    costs = paid.transport.whole + upkeep_cost(rules, _value(home)).whole + salaries(rules, GUNNERIES).whole
    return income - costs - sum(bills), home


def season(rules: Ruleset, dice: Dice, company: Company, market: Market) -> int:
    """The change in the company's net worth."""
    start, roster = int(rules["company.cbills"]), list(ROSTER)
    cash = start - _value(roster)
    for _ in range(CONTRACTS):
        if not roster:
            break
        change, roster = _contract(rules, dice, company, market, roster)
        cash += change
        while cash < 0 and roster:
            cash += roster.pop().value
        for mech in ROSTER:
            if mech not in roster and mech.value <= cash:
                cash, roster = cash - mech.value, sorted([*roster, mech], reverse=True)
    return cash + _value(roster) - start


def seasons(rules: Ruleset, company: Company, market: Market = USUAL, *, runs: int, seed: int) -> list[int]:
    dice = RandomDice(seed)
    return [season(rules, dice, company, market) for _ in range(runs)]


def _millions(cbills: float) -> str:
    return f"{cbills / 1e6:+.1f}".replace("-", "−")


def _table(heads: Sequence[str], rows: Mapping[str, Sequence[str]]) -> str:
    lines = (f"| {name} | {' | '.join(cells)} |" for name, cells in rows.items())
    return "\n".join([f"| Company | {' | '.join(heads)} |", "|---|" + "--:|" * len(heads), *lines])


def report(rules: Ruleset, *, runs: int, seed: int) -> str:
    """Two Markdown tables, in millions of C-bills: the usual market in detail, and the mean in each other one."""
    usual, others = {}, {}
    for name, company in COMPANIES.items():
        changes = seasons(rules, company, runs=runs, seed=seed)
        low, *_, high = statistics.quantiles(changes, n=10)
        grew = sum(change > 0 for change in changes) / runs
        usual[name] = [*map(_millions, (statistics.mean(changes), low, high)), f"{grew:.0%}"]
        others[name] = [
            _millions(statistics.mean(seasons(rules, company, market, runs=runs, seed=seed)))
            for market in MARKETS.values()
        ]
    return f"{_table(('Mean', '10th percentile', '90th percentile', 'Grew'), usual)}\n\n{_table([*MARKETS], others)}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Plays mercenary companies through a season of contracts.")
    parser.add_argument("--runs", type=int, default=300, help="seasons for each figure, at least 2")
    parser.add_argument("--seed", type=int, default=3025)
    options = parser.parse_args()
    if options.runs < 2:
        parser.error("--runs must be at least 2.")
    print(report(default_ruleset(), runs=options.runs, seed=options.seed))
