"""Prints what a battalion of 3025 'Mechs costs in strategic turns, and how far a folder of .mtf files can be costed.

.venv/bin/python scripts/strategic_scale.py [FOLDER]
"""

import os
import sys
from pathlib import Path
from statistics import mean

import django

sys.path.insert(0, str(Path(__file__).parents[1]))
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warchest.settings")
django.setup()

from campaigns.catalogue.designs import design_from  # noqa: E402
from campaigns.catalogue.starter import starter_units  # noqa: E402
from campaigns.formats.mtf import mtf_in  # noqa: E402
from campaigns.formats.text import lines_of  # noqa: E402
from campaigns.strategic.pricing import VALUES, from_build  # noqa: E402
from rules.refusal import Refusal  # noqa: E402
from rules.ruleset import default_ruleset  # noqa: E402
from rules.strategic.loadout import costed  # noqa: E402
from rules.units import RulesLevel, WeightClass  # noqa: E402

RULES = default_ruleset()
STARTERS = {design.name: design for design in map(design_from, starter_units())}
# Light, medium, heavy and assault 'Mechs in a battalion of 36.
MIXES = ((11, 14, 7, 4), (18, 12, 5, 1))
USUAL_DISTANCE = 7


def report(title, loadouts):
    """Only introductory designs count, and only those whose price is known."""
    designs = [STARTERS[name] for name in loadouts if name in STARTERS]
    designs = [each for each in designs if each.rules_level == RulesLevel.INTRODUCTORY]
    profiles = {each: costed(RULES, loadouts[each.name], each.cost).profile for each in designs}
    classes = [[profiles[each] for each in designs if each.weight_class == weight] for weight in WeightClass]
    means = [{value: mean(getattr(each, value) for each in group) for value in VALUES} for group in classes]
    print(f"{title}: {len(designs)} designs; mean production by class {[round(each['production']) for each in means]}")
    for mix in MIXES:
        total = {value: sum(many * each[value] for many, each in zip(mix, means, strict=True)) for value in VALUES}
        shares = {"ready": 0.9, "active": 0.67 * USUAL_DISTANCE, "repair": 0.22, "production": 0.03 * 8}
        turn = sum(total[value] * share for value, share in shares.items())
        print(f"  {mix}: {', '.join(f'{value} {total[value]:,.0f}' for value in VALUES)}; a typical turn {turn:,.0f}")


def read(folder):
    loadouts, names = {}, set()
    for file in sorted(folder.rglob("*.mtf")):
        design = design_from(mtf_in(lines_of(file.read_bytes())).units[0])
        names.add(design.name)
        try:
            loadouts[design.name] = from_build(design.built)
        except Refusal as refusal:
            print(f"{design.name}: {refusal.message}")
    print(f"{len(loadouts)} of {len(names)} designs can be costed")
    return loadouts


report(
    "Starters", {name: from_build(each.built) for name, each in STARTERS.items() if each.kind == "mech" and each.build}
)
if sys.argv[1:]:
    report("Files", read(Path(sys.argv[1])))
