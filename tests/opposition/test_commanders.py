import pytest

from campaigns.battles.deployment import deploy
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.force_actions import seat_player
from campaigns.core.situation import Situation
from campaigns.opposition import actions
from campaigns.opposition.commanders import name_commander
from campaigns.opposition.fight import Recipe
from campaigns.opposition.selectors import commander_of, units_seen
from campaigns.tracks.joint.actions import join_track
from rules.refusal import Refusal
from tests import play
from tests.opposition.sides import generate, muster_of, rolling, spent


def who_sees(game, battle):
    people = (game.gm, game.player, game.rival, game.partner, game.spectator)
    return {person.member.name for person in people if units_seen(battle, person.member).exists()}


def titles(game, person):
    return [todo.title for todo in Situation(play.fresh(game.campaign)).todos(person.member) if todo.due]


def test_the_commander_has_no_seat_in_the_battle(game, force):
    battle, gm = play.engage(game, force), game.gm
    for person, why in ((game.player, "fights in this battle"), (game.spectator, "not a player")):
        with pytest.raises(Refusal, match=why):
            name_commander(gm.call(), battle=battle, member=person.member)
    gm.client.post(battle.url("opposition_commander"), {"member": game.rival.member.pk})
    assert commander_of(battle) == game.rival.member
    with pytest.raises(Refusal, match="commands the enemy"):
        seat_player(gm.call(), force=force, member=game.rival.member)
    own = play.field_force(game, game.rival, "Others", play.LANCE[:1])
    with pytest.raises(Refusal, match="commands the enemy"):
        join_track(game.rival.call(), force=own, battle=battle, cost_share=50, reward_share=50)


def test_they_alone_see_and_change_it_and_a_gm_can_pass_them_over(game, force):
    battle, gm, rival = play.engage(game, force, allied_percent=30), game.gm, game.rival
    name_commander(gm.call(), battle=battle, member=rival.member)
    assert f"Command the enemy at {battle}" in titles(game, rival)
    assert f"Prepare the enemy for {battle}" not in titles(game, gm)
    with pytest.raises(Conflict, match="rival commands the enemy"):
        generate(game.player, battle)
    muster = generate(rival, battle)
    unit = units_seen(battle, rival.member)[0]
    assert who_sees(game, battle) == {"rival"}
    atlas = {"design": play.design(game, "Atlas AS7-D"), "gunnery": 4, "piloting": 5, "extra": False}
    changes = (
        lambda who: actions.swap_unit(who.call(), unit=unit, **atlas),
        lambda who: actions.add_npc(who.call(), battle=battle, side="opposing", **atlas),
        lambda who: actions.reroll_muster(rolling(who), muster=muster, recipe=Recipe("pirates", "d", "green", "mechs")),
        lambda who: actions.fit_muster(rolling(who), muster=muster),
    )
    for change in changes:
        for other in (gm, game.partner):
            with pytest.raises(Forbidden):
                change(other)
        change(rival)
    with pytest.raises(Forbidden):
        actions.add_npc(rival.call(), battle=battle, side="allied", **atlas)
    assert "Atlas AS7-D" in rival.client.get(battle.url("paper_briefing"), {"copy": "gm"}).text

    name_commander(gm.call(), battle=battle, member=game.partner.member)
    assert who_sees(game, battle) == {"partner"}
    name_commander(gm.call(), battle=battle, member=None)
    assert who_sees(game, battle) == set()
    name_commander(gm.call(), battle=battle, member=rival.member)
    actions.reveal_muster(gm.call(), muster=muster)
    assert len(who_sees(game, battle)) == 5
    with pytest.raises(Forbidden):
        actions.remove_unit(rival.call(), unit=unit)


def test_a_force_sealed_from_its_gm_is_fitted_as_it_is_revealed(game):
    gm = game.gm
    force = play.field_force(game, gm, "The GM's Own")
    battle = play.take(game, force)
    assert "Generate, sealed from me" in gm.client.get(battle.path).text
    gm.client.post(battle.url("opposition_generate"), {"sealed": "on"})
    assert (who_sees(game, battle), muster_of(battle).budget) == (set(), 39)
    with pytest.raises(Refusal, match="fights in this battle"):
        name_commander(gm.call(), battle=battle, member=gm.member)
    deploy(gm.call(), battle=battle, units=list(force.units.all())[:2])
    gm.client.post(muster_of(battle).url("opposition_reveal"))
    assert spent(game, battle) == 21
