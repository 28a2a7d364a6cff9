"""How near generated enemies come to a budget in BV, and how long 36 units take, with only the starter designs.
Run it as `python -m scripts.timing.enemies`."""

import random
import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import django

from rules.chaos.lineups import Order, choose_lineup, price_with
from rules.chaos.opposition import MIXES, WEIGHTS
from rules.dice import RandomDice
from rules.factions import FACTIONS
from scripts.timing.site import throwaway_site

if TYPE_CHECKING:
    from campaigns.core.call import Call

FORCES, BUDGETS, RUNS, UNITS = 100, 20, 7, 36
# From four Locusts to a battalion.
LEAST_BV, MOST_BV = 1700, 50_000


def misses(call: "Call", *, forces: int, budgets: int) -> Iterator[float]:
    """For factions, ratings, qualities, mixes and weights drawn at random: each enemy's miss, as a share of its budget.
    Budgets are even on a logarithmic scale, so that small ones, which are the hardest, are common."""
    from campaigns.core.operation import Can, rehearsal
    from campaigns.opposition.choosing import Chooser
    from campaigns.opposition.fight import Fight
    from campaigns.opposition.models import Muster
    from rules.chaos.packs import QUALITIES

    luck, dice = random.Random(1), RandomDice(1)
    op = rehearsal(replace(call, dice=dice), needs=Can.GM)
    choices = {"faction": FACTIONS, "rating": "abcdf", "quality": QUALITIES, "mix": MIXES, "weight": WEIGHTS}
    for _ in range(forces):
        muster = Muster(**{name: luck.choice(list(each)) for name, each in choices.items()})
        options = Chooser(op, muster, Fight([])).options
        for _ in range(budgets):
            budget = int(LEAST_BV * (MOST_BV / LEAST_BV) ** luck.random())
            crews = Chooser(op, muster, Fight([])).skills_at
            order = Order(budget, by_bv=True, mix=muster.mix, weight=muster.weight)
            chosen = choose_lineup(op.rules, dice, order, options, crews).new
            yield abs(sum(price_with(options[each], crews(place)) for place, each in enumerate(chosen)) / budget - 1)


def _battle(call: Any) -> Any:
    """A track to which 48 'Mechs are deployed."""
    from campaigns.battles.deployment import deploy
    from campaigns.battles.models import Battle
    from campaigns.catalogue.selectors import design_named
    from campaigns.core.force_actions import found_force
    from campaigns.core.models import Force
    from campaigns.roster.construction.acceptance import submit_force
    from campaigns.roster.corrections import add_unit
    from campaigns.tracks.authoring import write_track
    from campaigns.tracks.buying import buy_track
    from campaigns.tracks.models import Track

    found_force(call(), name="Timing", faction="mercenary", formation="lance", carried_over=True)
    force, design = Force.objects.get(), design_named(call().campaign, "Wolverine WVR-6R")
    for _ in range(48):
        add_unit(call(), force=force, design=design, crewed=True)
    submit_force(call(), force=force)
    terms = {"name": "Timing", "cost": 0, "objectives": [{"name": "Win", "reward": 100, "text": ""}], "options": []}
    write_track(call(), terms=terms, opening=True, follows=[], leads_to=[])
    buy_track(call(), force=force, track=Track.objects.get(), options=[])
    deploy(call(), battle=Battle.objects.get(), units=list(force.units.all()))
    return Battle.objects.get()


def _measure() -> None:
    from django.core.management import call_command

    from accounts.models import User
    from campaigns.catalogue.selectors import designs_in
    from campaigns.core.call import Call
    from campaigns.core.founding import start_campaign
    from campaigns.core.models import Campaign, Member
    from campaigns.core.undo import undo
    from campaigns.formats.miniature_lists import Miniatures
    from campaigns.miniatures.actions import keep_collection
    from campaigns.opposition.actions import generate_forces
    from campaigns.opposition.fight import Bounds
    from campaigns.opposition.models import NpcUnit

    call_command("migrate", verbosity=0)
    user, campaign = User.objects.create_user("timer"), Campaign(name="Timing", year=3067)
    start_campaign(Call(campaign, user), shipped_tracks=False)

    def call(seed: int = 0) -> Call:
        return Call(campaign, user, dice=RandomDice(seed))

    found = sorted(misses(call(), forces=FORCES, budgets=BUDGETS))
    print(f"Of {len(found):,} enemies, {sum(miss <= 0.05 for miss in found) / len(found):.1%} are within 5%.", end=" ")
    print(f"The median miss is {statistics.median(found):.1%}, and the worst {found[-1]:.1%}.\n")

    battle, member = _battle(call), Member.objects.get()
    owned = [Miniatures(name, 1) for name in sorted(set(designs_in(campaign).values_list("chassis", flat=True)))]
    keep_collection(call(), member=member, miniatures=owned)
    cases = {
        "By BV": Bounds("bv", UNITS),
        "By BV, from one model of each chassis": Bounds("bv", UNITS, (str(member.pk),)),
    }
    print("| Generating and storing an enemy | Fewest units | Median, ms | Slowest, ms |\n|---|--:|--:|--:|")
    for name, bounds in cases.items():
        times, sizes = [], []
        for seed in range(RUNS):
            start = time.process_time()
            entry = generate_forces(call(seed), battle=battle, bounds=bounds, reveal=True)
            times.append(1000 * (time.process_time() - start))
            sizes.append(NpcUnit.objects.count())
            undo(call(), entry_id=entry.pk)
        print(f"| {name} | {min(sizes)} | {statistics.median(times):.0f} | {max(times):.0f} |")


if __name__ == "__main__":
    with throwaway_site():
        django.setup()
        _measure()
