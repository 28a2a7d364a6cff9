"""Times the advice for rosters of 120 units. Run it as `python -m scripts.timing.advice`."""

import random
import time
from collections.abc import Callable
from fractions import Fraction

from rules.advice import Candidate, Limit, Measure, best_repairs, suggest_force
from rules.chaos.rating import force_points
from rules.ruleset import default_ruleset
from rules.units import Kind, Spec

UNITS, ROSTERS = 120, 200
LIMITS = ("FP", "tons", "BV", "FP tons", "FP BV", "tons BV")


def design(dice: random.Random) -> tuple[Spec, int]:
    kind = dice.choices([Kind.MECH, Kind.VEHICLE, Kind.BATTLE_ARMOR, Kind.INFANTRY], [12, 5, 1, 2])[0]
    tons, bv_a_ton = {
        Kind.MECH: (Fraction(dice.randrange(20, 105, 5)), dice.uniform(17, 32)),
        Kind.VEHICLE: (Fraction(dice.randint(10, 100)), dice.uniform(10, 22)),
        Kind.BATTLE_ARMOR: (Fraction(4), dice.uniform(50, 110)),
        Kind.INFANTRY: (Fraction(5, 2), dice.uniform(20, 60)),
    }[kind]
    return Spec(kind, tons), int(tons * bv_a_ton)


def roster(dice: random.Random) -> list[Candidate]:
    """Of 5, 20 or 120 designs, with Green, Regular and Veteran crews."""
    designs = [design(dice) for _ in range(dice.choice([5, 20, UNITS]))]
    return [
        Candidate("", force_points(default_ruleset(), [spec]).value, spec.tons, int(bv * dice.choice([0.86, 1, 1.32])))
        for spec, bv in dice.choices(designs, k=UNITS)
    ]


def force(dice: random.Random, measures: str) -> Callable[[], bool]:
    """Two limits are set close together, so that both bind."""
    units, share = roster(dice), dice.uniform(0.2, 0.8)
    limits = [
        Limit(measure, int(sum(unit.cost(measure) for unit in units) * share * dice.uniform(0.9, 1.1)))
        for measure in map(Measure, measures.split())
    ]
    return lambda: suggest_force(units, limits).proven


def repairs(dice: random.Random, _: str) -> Callable[[], bool]:
    """Every unit needs a repair, ammunition and a doctor."""
    jobs = []
    for unit in roster(dice):
        bv, (each_ton, share) = unit.bv or 0, dice.choice([(1, 0.1), (2, 0.3), (4, 1)])
        jobs += [(int(unit.tons * each_ton), int(bv * share)), (dice.randint(5, 60), bv // 20), (50, bv // 25)]
    budget = int(sum(cost for cost, _ in jobs) * dice.uniform(0.2, 0.8))
    return lambda: bool(best_repairs(jobs, budget))


def main() -> None:
    print("| Advice | Median, ms | Slowest, ms | Cut short |\n|---|--:|--:|--:|")
    for make, case in (*((force, limits) for limits in LIMITS), (repairs, "")):
        times, unproven = [], 0
        for seed in range(ROSTERS):
            solve = make(random.Random(seed), case)
            start = time.process_time()
            unproven += not solve()
            times.append(1000 * (time.process_time() - start))
        name = f"A force, under {' and '.join(case.split())}" if case else "Repairs, among 360 jobs"
        print(f"| {name} | {sorted(times)[ROSTERS // 2]:.0f} | {max(times):.0f} | {unproven} |")


if __name__ == "__main__":
    main()
