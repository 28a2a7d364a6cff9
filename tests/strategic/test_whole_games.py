"""Random players through the real actions and pages, with previews, undo and the audit."""

import os
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import pytest

from campaigns.battles.actions import agree_to_report
from campaigns.battles.models import Battle
from campaigns.core.audit import faults_in
from campaigns.core.models import Entry
from campaigns.strategic import actions, audit, making
from campaigns.strategic.selectors import game_seen
from rules.dice import RandomDice
from rules.refusal import Refusal
from tests import play
from tests.play import take_back
from tests.strategic import bots
from tests.strategic.war import RADIO, War, as_action

SHELF = ("Wasp WSP-1A", "Raven RVN-1X", "Raven RVN-3L", "Phoenix Hawk PXH-3M", "Phoenix Hawk PXH-3M")
GAMES = [("bean_counting", 1, False), ("fast", 1, False), ("bean_counting", 3, True)]
MORE = int(os.environ.get("WARCHEST_RANDOM_GAMES", "0"))


def a_move(war, side, luck, shelf):
    """The action, and its arguments."""
    if filed := Battle.objects.filter(status="filed").first():
        return 1, agree_to_report, {"battle": filed}
    seen = game_seen(row := war.row, [row.force_ids[side]])
    name, arguments = bots.choose(seen.game, side, luck, shelf=shelf, spoils=seen.spoils)
    if name == "report":
        result, number = arguments["result"], arguments["fight"].number
        rows = {key: {"damage": damage, "wounds": luck.choice([0, 1, 6])} for key, damage in result.damage.items()}
        tally = result.tally if war.encounter(number).aim in ("territory", "grab") else (0, 0)
        holder = {0: "us", 1: "enemy", None: "neither"}[result.holder]
        battle = war.report(holder, rows=rows, exits=result.exits, tally=tally, number=number)
        return 1, agree_to_report, {"battle": battle}
    if "number" in arguments:
        return side, getattr(actions, name), {"encounter": war.encounter(arguments.pop("number")), **arguments}
    action, arguments = as_action(name, arguments)
    return side, action, {"game": seen.row, **arguments}


def step(war, luck, shelf, made):
    made["tries"] += 1
    with suppress(Refusal):
        side, action, arguments = a_move(war, luck.choice(war.state.waiting), luck, shelf)
        call = replace(war.people[side].call(), dice=RandomDice(luck.random()))
        foreseen = action.preview(call, **arguments)
        try:
            entry = action(replace(call, shown=foreseen.price), **arguments)
        except Refusal as refusal:
            pytest.fail(f"The preview allowed what was then refused: {refusal.message}")
        made[entry.kind] += 1


def look(war, looked):
    """The game's page and its form, once for each stage."""
    if (state := war.state).stage not in looked:
        looked.add(state.stage)
        client = war.people[state.waiting[0]].client
        for route in ("strategic_game", "strategic_move"):
            assert client.get(war.row.url(route), follow=True).status_code == 200


@pytest.mark.parametrize(
    ("way", "seed", "undoing"), [*GAMES, *((("fast", "bean_counting")[n % 2], n, True) for n in range(10, 10 + MORE))]
)
def test_a_game_is_played_to_its_end_and_the_audit_holds(game, way, seed, undoing):
    making.type_costs(game.gm.call(), design=play.design(game, "Phoenix Hawk PXH-3M"), profile=RADIO)
    shelf, luck = [play.design(game, name) for name in SHELF], random.Random(seed)
    war, made, looked = War(game, way=way, turns=2, replacement=Fraction(1)), Counter(), set()
    first_turn = 0
    while war.row.live:
        if not undoing:
            look(war, looked)
        if undoing and war.state.pieces and made["undo"] < 4 and luck.random() < 0.08:
            recent = Entry.objects.filter(final=False, undone_by=None, number__gt=first_turn)[:4]
            for entry in luck.sample(list(recent), min(len(recent), 1)):
                take_back(game.gm, entry)
                made["undo"] += 1
                assert faults_in(game.campaign) == []
        step(war, luck, shelf, made)
        if not made["strategic.turn"]:
            first_turn = Entry.objects.first().number
        assert list(audit.faults(game.campaign)) == []
        assert made["tries"] < 300, made
    assert war.row.over
    assert made["battle.confirm"] or seed >= 10
    assert bool(made["undo"]) == undoing or seed >= 10
    for turn in (1, 2):
        assert game.spectator.client.get(f"{war.row.url('strategic_replay')}?turn={turn}").status_code == 200
