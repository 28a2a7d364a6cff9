"""By BV, within the miniatures and a cap, and before anyone has deployed."""

from collections import Counter

import pytest

from campaigns.battles.deployment import deploy
from campaigns.core.errors import Forbidden
from campaigns.core.models import Entry
from campaigns.opposition import actions
from campaigns.opposition.fight import Bounds
from campaigns.opposition.packing import packing_list
from campaigns.opposition.readiness import lacks
from campaigns.opposition.selectors import scene_of
from rules.refusal import Refusal
from tests import play
from tests.api.bots import Caller
from tests.miniatures.shelves import keep
from tests.opposition.sides import BY_BV, bv, generate, lineup, muster_of, npcs, rolling, spent, within

LANCE_BV = 1363 + 1041 + 1272 + 1101


def test_by_bv_it_is_the_tracks_share_of_the_players_bv_and_shows_both(game, force):
    battle = play.engage(game, force, opposing_percent=125, opposing_quality="elite")
    with pytest.raises(Forbidden):
        generate(game.player, battle, bounds=BY_BV)
    muster = generate(game.gm, battle, bounds=BY_BV, reveal=True)
    assert muster.budget == round(LANCE_BV * 1.25)
    assert bv(game, battle) == pytest.approx(muster.budget, rel=0.05)
    percents = {"FP": round(100 * spent(game, battle) / 39), "BV": round(100 * bv(game, battle) / LANCE_BV)}
    (side,) = Caller(game.player).read(f"battles/{battle.pk}/")["sides"]
    assert (side["measure"], side["percents"]) == ("bv", percents)
    assert f"<b>{percents['BV']}%</b> by" in game.player.client.get(battle.path).text

    first, lance = lineup(game, battle), list(force.units.all())
    for units in (lance[:2], lance):
        deploy(game.player.call(), battle=battle, units=units)
        actions.fit_muster(rolling(game.player), muster=muster)
        assert bv(game, battle) == pytest.approx(sum(unit.bv for unit in units) * 1.25, rel=0.05)
    assert lineup(game, battle) == first


def test_it_keeps_to_the_miniatures_less_the_players_and_says_who_packs_them(game, force):
    keep(game.gm, "2 Marauder\nAtlas\nLocust\nMad Cat")
    keep(game.rival, "Griffin\n2 Wasp\nWarhammer\nPanther")
    keep(game.partner, "9 Awesome")
    extra = {"side": "opposing", "count": 1, "design": "", "kind": "mech", "weight_class": "light", "turn": 3}
    battle, bounds = play.engage(game, force, extra_units=[extra]), within(game.gm, game.rival, most_units=5)
    assert [lack.what for lack in lacks([battle], None)[battle.pk]] == ["enemy"]
    muster = generate(game.gm, battle, bounds=bounds)
    free = Counter(Marauder=1, Atlas=1, Locust=1, Wasp=2, Warhammer=1, Panther=1)
    for seed in range(3):
        assert Counter(unit.chassis for unit in npcs(game, battle)) <= free
        assert (len(npcs(game, battle)) <= 5, bv(game, battle)) == (True, pytest.approx(LANCE_BV, rel=0.05))
        actions.reroll_muster(
            rolling(game.gm, seed), muster=muster, recipe=scene_of(battle, None).fight.recipe("opposing")
        )
    actions.reroll_unit(rolling(game.gm), unit=npcs(game, battle)[0])
    units, packing = npcs(game, battle), packing_list(battle, game.gm.member)
    assert [unit.arrives for unit in units if unit.extra] == [3]
    assert (packing.missing, lacks([battle], game.gm.member)) == ([], {battle.pk: []})
    boxes = {owner.name: [each for line in lines for each in line.units] for owner, lines in packing.boxes}
    assert sorted(boxes["gm"] + boxes["rival"]) == sorted(
        [*map(str, units), "the players' Marauder MAD-3R", "the players' Griffin GRF-1N"]
    )
    assert "the players' Griffin GRF-1N" in boxes["rival"]

    awesome = {"design": play.design(game, "Awesome AWS-8Q"), "gunnery": 4, "piloting": 5, "extra": True}
    actions.add_npc(game.gm.call(), battle=battle, side="opposing", **awesome)
    assert "use stand-ins" in game.gm.client.get(battle.url("opposition_packing")).text
    assert [lack.what for lack in lacks([battle], game.gm.member)[battle.pk]] == ["miniatures"]
    assert (lacks([battle], game.player.member), packing_list(battle, game.player.member)) == ({battle.pk: []}, None)


def test_it_says_plainly_when_the_models_or_the_cap_cannot_fill_the_budget(game, force):
    battle = play.engage(game, force)
    with pytest.raises(Refusal, match="has listed no miniatures"):
        generate(game.gm, battle, bounds=within(game.gm))
    keep(game.gm, "2 Locust\nMarauder")
    muster = generate(game.gm, battle, bounds=within(game.gm, measure="fp"), reveal=True)
    words = "The miniatures cannot fill the budget: 12 of 39 FP."
    assert words in Entry.objects.first().grave_notes[0]
    assert all(words in game.player.client.get(battle.url(route)).text for route in ("battle", "opposition_packing"))

    form = {name: getattr(muster, name) for name in ("faction", "rating", "quality", "mix", "weight")}
    game.gm.client.post(muster.url("opposition_reroll"), {**form, "most_units": 2})
    assert "2 units cannot fill the budget: 32 of 39 FP" in game.gm.client.get(battle.path).text


@pytest.mark.parametrize("bounds", [Bounds(), BY_BV], ids=["fp", "bv"])
def test_a_gm_prepares_it_before_anyone_deploys_and_fits_it_afterward(game, force, bounds):
    battle, by_bv = play.take(game, force, share_percent=75), bounds == BY_BV
    assert "You can prepare it now" in game.gm.client.get(battle.path).text
    muster = generate(game.gm, battle, bounds=bounds)
    assert muster.budget == round((LANCE_BV if by_bv else 39) * 0.75)
    before = lineup(game, battle)
    deploy(game.player.call(), battle=battle, units=list(force.units.all())[:2])
    assert "The deployment has changed" in game.gm.client.get(battle.path).text
    actions.fit_muster(rolling(game.gm), muster=muster)
    assert muster_of(battle).budget == (1363 + 1041 if by_bv else 21)
    assert (bv if by_bv else spent)(game, battle) == pytest.approx(muster_of(battle).budget, rel=0.05)
    assert set(before) & set(lineup(game, battle))
