"""Measures worked BV and cost against published lists.

.venv/bin/python -m scripts.measure_builds DESIGNS.zip MEKBAY.csv MEGAMEK-EXPORT.csv [--misses]

Bipeds are compared with MekBay's list, and all else with MegaMek's export. A design with no figure is a miss.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from campaigns.formats.listed import Listed
from campaigns.formats.parcel import Parcel
from rules.builds.appraisal import appraise, covered
from rules.units import Kind, RulesLevel

# Ours, and the published figure.
Pair = tuple[int | None, int]
Result = tuple[str, Pair, Pair]


def units_in(path: Path) -> list[Listed]:
    parcel = Parcel()
    parcel.add(path.name, path.read_bytes())
    return [unit for _, each in parcel.lists for unit in each.units]


def _key(unit: Listed) -> tuple[str, str]:
    return unit.kind, unit.name.removesuffix(" (Standard)").lower()


def compared(designs: Iterable[Listed], mekbay: list[Listed], export: list[Listed]) -> Iterator[tuple[str, Result]]:
    """Each with its group. It is our own figure that is compared, even where the file states one."""
    current, older = ({_key(unit): unit for unit in units} for units in (mekbay, export))
    for unit in designs:
        build, key = unit.built, _key(unit)
        published = current.get(key) or older.get(key)
        if not (build and published and published.bv and published.cost) or not (key in current or covered(build)):
            continue
        found = appraise(build)
        bv, cost = (each.whole if each else None for each in (found.bv, found.cost))
        sort = "Bipeds" if key in current else "Other 'Mechs" if unit.kind == Kind.MECH else "Vehicles and VTOLs"
        level = list(RulesLevel).index(published.rules_level) + 1
        yield f"{sort}, {level} {published.rules_level}", (unit.name, (bv, published.bv), (cost, published.cost))


def share(pairs: list[Pair], tolerance: float) -> float:
    return sum(ours is not None and abs(ours - theirs) <= tolerance * theirs for ours, theirs in pairs) / len(pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("designs", "mekbay", "export"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--misses", action="store_true", help="Name each design whose BV or cost is off.")
    options = parser.parse_args()
    groups: dict[str, list[Result]] = defaultdict(list)
    for group, result in compared(*map(units_in, (options.designs, options.mekbay, options.export))):
        groups[group].append(result)
    print("| Designs | Number | BV exact | BV within 1% | Cost exact | Cost within 1% |\n|---|---|---|---|---|---|")
    for group, results in sorted(groups.items()):
        shares = (share([each[part] for each in results], off) for part in (1, 2) for off in (0, 0.01))  # type: ignore[misc]
        print(f"| {group} | {len(results):,} | {' | '.join(f'{each:.1%}' for each in shares)} |")
    for group, results in sorted(groups.items()) if options.misses else ():
        for name, bv, cost in results:
            if not (share([bv], 0) and share([cost], 0.01)):
                print(f"{group}: {name}: BV {bv[0]} for {bv[1]}, cost {cost[0]} for {cost[1]}")


if __name__ == "__main__":
    main()
