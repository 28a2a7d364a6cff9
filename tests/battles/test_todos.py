"""Every unsettled battle waits for someone who can move it."""

from campaigns.battles.actions import dispute_report
from campaigns.core.member_actions import change_role
from campaigns.core.situation import Situation
from tests import play


def due(person, battle):
    todos = Situation(play.fresh(battle.campaign)).todos(play.fresh(person.member))
    return [todo.path for todo in todos if todo.due and todo.about == battle.pk]


def leave(game, person):
    change_role(game.gm.call(), member=person.member, role="spectator")


def test_the_battle_of_a_force_with_no_player_falls_to_a_gm(game, force):
    battle = play.take(game, force)
    assert (due(game.player, battle), due(game.gm, battle)) == ([battle.url("deploy")], [])
    leave(game, game.player)
    assert (due(game.player, battle), due(game.gm, battle)) == ([], [battle.url("deploy")])


def test_a_report_that_nobody_is_left_to_answer_falls_to_a_gm(game, deal, wolves):
    deal.reach("battle")
    deal.file(wolves)
    battle = deal.contract.battle
    assert due(game.gm, battle) == []
    leave(game, game.rival)
    assert due(game.gm, battle) == [battle.url("report")]


def test_a_disputed_report_falls_to_a_gm(game, deal, wolves):
    deal.reach("battle")
    deal.file(wolves)
    battle = deal.contract.battle
    dispute_report(game.rival.call(), battle=battle, reason="The depot stood")
    assert due(game.gm, battle) == [battle.url("report")]
