import re
from dataclasses import replace

import pytest
from django.utils.html import strip_tags

from campaigns.battles.deployment import deploy
from campaigns.catalogue.tables import table_for
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.undo import undo
from campaigns.opposition import actions
from campaigns.opposition.fight import Recipe
from campaigns.opposition.selectors import units_seen
from rules.refusal import Refusal
from tests import play
from tests.opposition.sides import generate, lineup, muster_of, npcs, rolling, spent

PIRATES = Recipe("pirates", "d", "green", "mechs")


def extra(side="opposing", count=1, design="", kind="mech", weight_class="light"):
    return {"side": side, "count": count, "design": design, "kind": kind, "weight_class": weight_class}


def test_one_tap_makes_both_sides_as_the_track_says(game, force):
    extras = [
        extra(design="Atlas AS7-D", count=2),
        extra(design="No Such Tank", kind="vehicle", weight_class="heavy"),
        extra(kind="protomech", weight_class=""),
        extra("allied"),
    ]
    terms = {"opposing_faction": "draconis_combine", "opposing_quality": "elite", "opposing_rating": "c"}
    battle = play.engage(game, force, opposing_percent=150, allied_percent=50, extra_units=extras, **terms)
    # Every die shows 3, so each crew rolls 6: Veteran with an Elite force's +4, and Regular for the allies.
    actions.generate_forces(game.gm.call(), battle=battle)
    enemy, allies = npcs(game, battle), npcs(game, battle, "allied")

    assert (spent(game, battle), spent(game, battle, "allied")) == (59, 20)
    assert ({unit.gunnery for unit in enemy}, {unit.gunnery for unit in allies}) == ({3}, {4})
    assert [unit.name for unit in enemy if unit.extra][:2] == ["Atlas AS7-D"] * 2
    assert [unit.sort for unit in enemy + allies if unit.extra][2:] == ["heavy vehicle", "light 'Mech"]
    assert muster_of(battle).missing == ["1 × ProtoMech Point"]
    assert muster_of(battle, "allied").faction == force.faction
    for unit in (unit for unit in enemy if not unit.extra):
        sort = {"kind": unit.kind, "weight_class": unit.slot.weight_class}
        assert unit.design in dict(table_for(game.campaign, faction="draconis_combine", rating="c", **sort).weighted)

    actions.pin_unit(game.gm.call(), unit=next(unit for unit in enemy if unit.extra), pinned=True)
    actions.reroll_muster(rolling(game.gm), muster=muster_of(battle), recipe=PIRATES)
    assert sum(unit.extra for unit in npcs(game, battle)) == 3


def test_the_gm_pins_rerolls_swaps_adds_and_removes(game, force):
    battle, gm = play.engage(game, force), game.gm
    muster = generate(gm, battle)
    first, second, *_ = npcs(game, battle)

    actions.reroll_unit(rolling(gm), unit=first)
    assert (play.fresh(first).slot, play.fresh(first).name != first.name) == (first.slot, True)
    actions.pin_unit(gm.call(), unit=first, pinned=True)
    with pytest.raises(Refusal, match="Unpin it first"):
        actions.reroll_unit(gm.call(), unit=first)
    atlas = {"design": play.design(game, "Atlas AS7-D"), "gunnery": 2, "piloting": 3}
    actions.swap_unit(gm.call(), unit=second, extra=False, **atlas)
    actions.add_npc(gm.call(), battle=battle, side="opposing", extra=True, **atlas)
    pinned = [each for each, unit in zip(lineup(game, battle), npcs(game, battle), strict=True) if unit.pinned]
    assert [each[1:] for each in pinned[1:]] == [("Atlas AS7-D", "2/3")] * 2

    actions.reroll_muster(rolling(gm, 2), muster=muster, recipe=replace(PIRATES, mix="combined"))
    assert (lineup(game, battle)[:3], spent(game, battle)) == (pinned, 39)
    actions.remove_unit(gm.call(), unit=second)
    assert spent(game, battle) == 23
    actions.fit_muster(rolling(gm), muster=muster)
    assert spent(game, battle) == 39
    with pytest.raises(Refusal, match="not a mix"):
        actions.reroll_muster(gm.call(), muster=muster, recipe=replace(PIRATES, mix="navy"))


def test_a_player_rolls_once_in_the_open_and_redeploying_is_no_reroll(game, force):
    battle, player = play.take(game, force), game.player
    lance = list(force.units.all())
    with pytest.raises(Conflict, match="Nobody has deployed"):
        generate(player, battle)
    deploy(player.call(), battle=battle, units=lance)
    with pytest.raises(Forbidden):
        generate(game.rival, battle)
    entry = actions.generate_forces(rolling(player), battle=battle)
    muster, first = muster_of(battle), lineup(game, battle)
    assert units_seen(battle, game.spectator.member).count() == len(first) == len(entry.notes)

    for second_try in (
        lambda: generate(player, battle),
        lambda: undo(player.call(), entry_id=entry.pk),
        lambda: actions.fit_muster(player.call(), muster=muster),
        lambda: actions.reroll_muster(player.call(), muster=muster, recipe=PIRATES),
        lambda: actions.reroll_unit(player.call(), unit=npcs(game, battle)[0]),
    ):
        with pytest.raises(Refusal, match=r"[Oo]nly a GM|already fits"):
            second_try()

    assert "already revealed" in deploy(player.call(), battle=battle, units=lance[:1]).notes[0]
    assert "made for 39 FP, and 12 are now called for" in player.client.get(battle.path).text
    with pytest.raises(Forbidden):
        actions.fit_muster(game.rival.call(), muster=muster)
    actions.fit_muster(rolling(player, 2), muster=muster)
    assert spent(game, battle) == 12
    deploy(player.call(), battle=battle, units=lance)
    actions.fit_muster(rolling(player, 3), muster=muster)
    assert lineup(game, battle) == first

    play.settle(game, battle)
    with pytest.raises(Conflict, match="has been fought"):
        actions.remove_unit(game.gm.call(), unit=npcs(game, battle)[0])


def test_the_buttons_work_in_one_tap(game, force):
    battle, client = play.engage(game, force), game.gm.client
    assert "Prepare the enemy" in client.get(game.campaign.path).text
    assert client.post(battle.url("opposition_generate")).url == battle.url("opposition")
    assert "is still hidden" in client.get(game.campaign.path).text
    first, second, third, *_ = npcs(game, battle)
    client.post(first.url("opposition_unit_pin"), {"pinned": "on"})
    client.post(second.url("opposition_unit_remove"))
    client.post(third.url("opposition_unit_swap"), {"design": "locust lct-1v", "gunnery": "5", "piloting": "6"})
    client.post(muster_of(battle).url("opposition_reveal"))
    seen = list(units_seen(battle, game.player.member))
    assert [(unit.pk, unit.pinned) for unit in seen[:2]] == [(first.pk, True), (third.pk, True)]
    assert (seen[1].name, seen[1].skills) == ("Locust LCT-1V", "5/6")
    page = game.player.client.get(battle.url("opposition")).text
    assert "Locust LCT-1V" in page
    assert "Mapsheets" in page
    assert "Reroll" not in page


def test_a_tracks_own_mapsheets_stand_over_the_count(game, force):
    battle = play.engage(game, force, mapsheets=7)
    generate(game.gm, battle, reveal=True)
    for path in (battle.path, battle.url("opposition")):
        assert re.search(r"Mapsheets\s+7\b", strip_tags(game.player.client.get(path).text))


def test_every_page_counts_the_mapsheets_alike_once_the_enemy_is_revealed(game, force):
    def counts(*routes):
        pages = (strip_tags(game.player.client.get(battle.url(route)).text) for route in routes)
        return {re.search(r"Mapsheets:?\s*(\d+)", page)[1] for page in pages}

    battle, locust = play.engage(game, force), play.design(game, "Locust LCT-1V")
    for _ in range(6):
        actions.add_npc(
            game.gm.call(), battle=battle, side="opposing", design=locust, gunnery=4, piloting=5, extra=False
        )
    assert counts("battle", "paper_briefing", "deploy") == {"2"}
    actions.reveal_muster(game.gm.call(), muster=muster_of(battle))
    assert counts("battle", "paper_briefing", "deploy", "opposition") == {"3"}
