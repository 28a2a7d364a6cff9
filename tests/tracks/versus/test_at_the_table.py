"""What each of two forces reads at the table, on paper and in the tracker."""

import re

import pytest
from django.utils.html import strip_tags

from campaigns.core.models import Entry
from campaigns.nights.seating import set_table
from campaigns.opposition.history import history_of
from campaigns.opposition.models import Muster
from campaigns.opposition.selectors import units_seen
from campaigns.tracks.versus.actions import call_off_challenge
from tests import play
from tests.nights.planning import plan, plan_of
from tests.opposition.sides import generate, jackals, npcs
from tests.tracker.phones import Phone
from tests.tracks.versus import duel
from tests.transfer.moving import assert_moves_whole


def night_of(game, battle):
    night = plan(game)
    set_table(game.gm.call(), night=night, forces=[battle.force], opponents=[battle.opponent])
    return night


def papers(person, path):
    found = re.findall(r'<article class="paper">(.*?)</article>', person.client.get(path).text, re.DOTALL)
    return [" ".join(strip_tags(each).split()) for each in found]


@pytest.mark.parametrize("reveal", [True, False])
def test_an_enemy_that_was_prepared_gives_way_to_the_challenger(game, force, hawks, reveal):
    battle, enemy = duel.buy(game, force), jackals(game)
    generate(game.gm, battle, enemy=enemy, reveal=reveal)
    battle = duel.face(game, battle, hawks)
    assert not units_seen(battle, game.gm.member)
    assert not plan_of(night_of(game, battle), game.gm).tables[0].hidden
    if reveal:
        assert_moves_whole(game.gm, game.player)
    third = play.take(game, play.field_force(game, game.rival, "Third", play.LANCE[:1]))
    generate(game.gm, third, enemy=enemy)
    call_off_challenge(game.gm.call(), battle=battle, reason="Snowed in")
    assert history_of(enemy).underway == [third]


def test_undoing_the_challenge_brings_the_prepared_enemy_back(game, force, hawks):
    battle, enemy = duel.buy(game, force), jackals(game)
    generate(game.gm, battle, enemy=enemy)
    prepared = npcs(game, battle)
    duel.face(game, battle, hawks)
    taken = Entry.objects.get(summary__contains="took the other side")
    generate(game.gm, play.take(game, play.field_force(game, game.rival, "Third", play.LANCE[:1])), enemy=enemy)
    play.take_back(game.gm, taken)
    assert (npcs(game, battle), Muster.objects.count()) == (prepared, 1)


def test_each_side_has_its_own_briefing_and_the_form_says_whose_each_objective_is(game, fighting):
    _, buyers, challengers, form, *_ = papers(game.gm, night_of(game, fighting).url("night_papers"))
    for briefing, own, other in ((buyers, "Break through", "Hold the line"), (challengers, "Hold the line", "Break")):
        assert (own in briefing, other in briefing, "Enemy's size" in briefing) == (True, False, False)
    assert re.search(r"Wolfmen Unit.*Marauder.* Hawks Unit.*Warhammer", buyers)
    assert re.search(r"Objectives of Wolfmen Break through.* Objectives of Hawks Hold the line", form)
    assert form.count("Kills, 50 WP each, 3 at most. How many") == 2
    assert len(papers(game.rival, fighting.url("paper_briefing"))) == 2


def test_the_tracker_gives_each_side_its_own_role_and_edge(game, force, hawks):
    battle = duel.face(game, duel.buy(game, force, home_edge="North", enemy_edge="South"), hawks)
    battle = duel.deploy_both(game, battle)
    for person, role, edge in ((game.player, "Attacker", "North"), (game.rival, "Defender", "South")):
        page = Phone(person, battle).everything()
        assert (f"Your role: {role}" in page, f"Your home edge: {edge}" in page) == (True, True)
