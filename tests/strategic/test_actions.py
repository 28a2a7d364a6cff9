"""A game among the campaign's forces, battles, ledger, clock and undo."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.battles.actions import confirm_report, reopen_report
from campaigns.battles.models import Battle
from campaigns.battles.report import Report, UnitReport
from campaigns.contracts.making import make_contract
from campaigns.core.errors import Conflict, Forbidden, Overridable
from campaigns.core.force_actions import seat_player
from campaigns.core.member_actions import remove_member
from campaigns.core.models import Entry, Line
from campaigns.core.situation import Situation
from campaigns.core.undo import undo
from campaigns.roster.models import Crew, Unit
from campaigns.roster.purse import convert
from campaigns.strategic import actions, gm_actions, making
from campaigns.strategic.search import search
from campaigns.tracks.hard_times import disband
from rules.refusal import Refusal
from rules.strategic.state import Site
from tests import play
from tests.core.clients import FormFields
from tests.play import take_back
from tests.roster.checks import Form
from tests.scenes import stage
from tests.strategic.war import OBJECTIVES, War, order


def _at_alpha(game):
    war = War(game, hours=24).begin()
    war.orders(0, "alpha main", "alpha main", "bravo main"), war.orders(1, "alpha main", "alpha main")
    war.open("alpha")
    return war


@pytest.fixture
def war(game):
    """The Locusts and the Hunchbacks, keys 1, 2, 5 and 6, are in a stand-up fight."""
    return stage("strategic fight", lambda: _at_alpha(game))


def test_a_side_that_concedes_while_ahead_loses(game, war):
    actions.concede_fight(game.rival.call(), encounter=war.encounter())
    form = Form(game.player, war.row, "strategic_concede")
    assert f"{war.state.names[1]} wins, 0 to 140" in form.html
    form.send()
    assert (war.row.over, war.state.winner) == (True, 1)


def test_a_chosen_home_edge_shows_to_both_sides_and_can_be_undone(game, war):
    fight = war.encounter()
    chooser = fight.setup.ground.edge_by
    mine, theirs = war.people[chooser], war.people[1 - chooser]
    assert ["Choose the ground" in who.client.get(fight.path).text for who in (mine, theirs)] == [True, False]
    entry = Form(mine, fight, "strategic_ground").send(edge="west")
    assert "chose the west edge as its home" in theirs.client.get(fight.path).text
    undo(mine.call(), entry_id=entry.pk)
    assert "west edge" not in theirs.client.get(fight.path).text


def test_a_fight_passes_no_track_bills_no_sp_and_its_turn_is_paid_at_the_end(game, war):
    entry = war.fight(rows={2: {"damage": "heavy", "wounds": 6}, 5: {"damage": "destroyed"}})
    red, blue = war.forces
    assert (red.tracks_passed, red.in_battle, red.points, entry.lines.count()) == (0, "Strategic game 1", 3600, 0)
    assert not any("SP" in note for note in entry.notes)
    assert play.unit(blue, "Locust").status == "lost"
    war.do(0, actions.pursue, keys=[2])
    assert war.encounter().battle.deployments.get(unit__force=red).crew.active
    actions.concede_fight(game.rival.call(), encounter=war.encounter())
    war.play_out()
    war.do(0, actions.end_turn)
    state = war.state
    ready, active = (sum(getattr(state.pieces[key].profile, name) for key in (1, 2, 3)) for name in ("ready", "active"))
    lines = Line.objects.filter(force=red, currency="points").values_list("label", "amount")
    assert dict(lines) == {
        "Income, turn 1": 3600,
        "Readying, turn 1": -ready,
        "Travel, turn 1": -4 * active,
        "Objective points, turn 1": 280,
    }


def test_a_fight_has_the_tracker_and_the_megamek_export(game, war):
    battle, client = war.encounter().battle, game.player.client
    page = client.get(battle.path, follow=True).text
    assert "Stand-up fight for 140 points" in page
    assert all(battle.url(route) in page for route in ("tracker", "battle_mul", "report"))


def test_nobody_dodges_a_filed_report_by_giving_way(game, war):
    battle = war.report(rows={5: {"damage": "destroyed"}})
    for way_out in (
        lambda: actions.concede_fight(game.rival.call(), encounter=war.encounter()),
        lambda: war.do(1, actions.concede_game),
        lambda: gm_actions.pass_over(game.gm.call(), game=war.row, side=0),
    ):
        with pytest.raises(Conflict, match="is waiting"):
            way_out()
    steps = Situation(play.fresh(game.campaign)).steps(game.rival.member)
    assert [todo.button for todo in steps if todo.title.startswith(str(war.row))] == ["Check the report"]
    reopen_report(game.player.call(), battle=battle)
    gm_actions.pass_over(game.gm.call(), game=war.row, side=1)
    assert (play.fresh(battle).status, war.state.stage) == ("called_off", "pursue")


def test_correcting_a_report_keeps_the_turn_but_undoing_a_reveal_voids_it_for_good(game, war):
    battle = war.encounter().battle
    take_back(game.gm, confirm_report(game.gm.call(), battle=battle, report=Report("us")))
    assert (war.state.stage, play.fresh(battle).status) == ("battle", "fighting")
    second, first = Entry.objects.filter(kind="strategic.commit")
    with pytest.raises(Forbidden, match="only a GM"):
        take_back(game.rival, second)
    assert "turn 1 of Strategic game 1 is void" in " ".join(take_back(game.gm, second).notes)
    assert (war.state.stage, Battle.objects.count()) == ("roll", 0)
    take_back(game.player, first)
    assert war.state.stage == "roll"
    war.do(1, actions.begin_turn, *OBJECTIVES)
    take_back(game.player, war.orders(0, "alpha main"))
    assert (war.state.stage, war.state.waiting, war.forces[0].points) == ("orders", (0, 1), 3600)


def test_undoing_the_muster_voids_the_game(game, war):
    take_back(game.gm, Entry.objects.filter(kind="strategic.muster").first())
    assert (war.row.void, [force.stage for force in war.forces]) == (True, ["disbanded"] * 2)


def test_a_gm_corrects_points_and_voids_a_turn_or_the_game(game, war):
    gm_actions.correct(game.gm.call(), game=war.row, side=1, points=-100, score=20, reason="A bet")
    assert (war.forces[1].points, war.state.scores) == (3500, (0, 20))
    battle = war.encounter().battle
    gm_actions.void_turn(game.gm.call(), game=war.row, reason="The cat")
    assert (war.state.stage, play.fresh(battle).status) == ("roll", "called_off")
    gm_actions.void_game(game.gm.call(), game=war.row, reason="The cat again")
    assert [(force.points, force.in_battle) for force in war.forces] == [(0, "")] * 2
    with pytest.raises(Conflict, match="is void"):
        war.do(0, actions.begin_turn)


def test_the_clock_passes_over_a_silent_side_but_never_in_a_fight(game, war, monkeypatch):
    def wait(hours):
        later = timezone.now() + timedelta(hours=hours)
        monkeypatch.setattr(timezone, "now", lambda: later)
        game.spectator.client.get(game.campaign.path)
        return war.state.stage

    assert wait(48) == "battle"
    actions.concede_fight(game.rival.call(), encounter=war.encounter())
    assert [wait(23), wait(2), wait(23), wait(2)] == ["pursue", "choose", "choose", "commit"]
    war.do(0, actions.commit, roles={})
    assert (wait(25), Entry.objects.first().actor) == ("choose", "The clock")


def test_only_a_sides_own_players_choose_and_nobody_joins_it_under_orders(game, war):
    actions.concede_fight(game.rival.call(), encounter=war.encounter())
    for person in (game.gm, game.partner):
        with pytest.raises(Forbidden):
            actions.pursue(person.call(), game=war.row, keys=[])
    for side, arguments in ((1, {}), (0, {"at": "1-bravo-pursue"})):
        with pytest.raises(Refusal, match="moved on"):
            war.do(side, actions.pursue, keys=[], **arguments)
    for member, why in ((game.gm.member, "sealed orders"), (game.rival.member, "both sides")):
        with pytest.raises(Refusal, match=why):
            seat_player(game.gm.call(), force=war.forces[0], member=member)


def test_a_stale_form_changes_nothing_and_says_so(game, war):
    actions.concede_fight(game.rival.call(), encounter=war.encounter())
    reply = game.player.client.post(war.row.url("strategic_move"), {"at": "1-alpha-commit"}, follow=True)
    assert ("so nothing was changed" in reply.text, war.state.stage) == (True, "pursue")


def test_a_gm_who_plays_needs_a_reason_to_pass_over_the_enemy(game):
    war = War(game, (game.gm, game.rival))
    with pytest.raises(Overridable):
        gm_actions.pass_over(game.gm.call(), game=war.row, side=1)
    gm_actions.pass_over(game.gm.call(overruling="Gone abroad"), game=war.row, side=1)
    assert war.row.void


def test_who_may_start_a_game_and_with_whom(game, force):
    player, rival, partner = (person.member for person in (game.player, game.rival, game.partner))
    for first, second, why in (
        (force, player, "both"),
        (rival, partner, "Only a GM"),
        (player, game.spectator.member, "not a"),
    ):
        with pytest.raises(Refusal, match=why):
            making.start_game(game.player.call(), first=first, second=second)
    war = War(game, sides=(force, rival))
    with pytest.raises(Refusal, match="already in"):
        War(game, sides=(force, partner))
    with pytest.raises(Refusal, match="Concede that"):
        disband(game.player.call(), force=force)
    war.do(0, actions.concede_game)
    assert (war.row.void, play.fresh(force).stage) == (True, "active")


def test_a_roster_is_held_keeps_its_losses_and_gives_back_what_it_bought_or_stole(game, force):
    play.fight(game, force, {play.unit(force, "Griffin"): UnitReport(damage="minor")})
    war = War(game, sides=(force, game.rival.member), turns=1, replacement=1)
    with pytest.raises(Refusal, match="needs repairs"):
        war.do(0, making.muster, units=list(force.units.all()))
    war.do(0, making.muster, units=list(force.units.exclude(name__startswith="Griffin")))
    with pytest.raises(Refusal, match="Strategic game 1"):
        convert(game.player.call(), force=force, amount=10, source="wp", target="sp")
    war.muster(1, ["Wasp WSP-1A", "Atlas AS7-D"]), war.do(0, actions.begin_turn, *OBJECTIVES)
    war.orders(0, *["second_base main"] * 3), war.orders(1, "inactive", "second_base main")
    war.play_out()
    war.do(1, actions.reinforce, keys=[]), war.commit()
    war.fight("us", rows={1: {"damage": "minor", "wounds": 6}, 5: {"damage": "destroyed"}})
    war.play_out()
    war.do(0, actions.loot, steal=[4])
    war.do(0, actions.end_turn, designs=[play.design(game, "Locust LCT-1V")])
    assert force.units.filter(status="active").count() == 6
    war.do(1, actions.end_turn)
    force = play.fresh(force)
    kept = Unit.objects.filter(force=force, status="active").values_list("name", "damage")
    assert dict(kept) == dict(zip(play.LANCE, ("minor", "none", "minor", "none"), strict=True))
    assert (force.in_battle, force.points, Crew.objects.filter(force=force, status="active").count()) == ("", 0, 3)


def test_the_objectives_can_be_rolled_with_real_dice(game):
    war = War(game, way="fast")
    war.muster(0), war.muster(1)
    with pytest.raises(Refusal, match="Enter 9 dice"):
        war.do(0, actions.begin_turn, faces=OBJECTIVES)
    entry = war.do(0, actions.begin_turn, faces=(6, 6, 1) * 3)
    assert ({roll.typed for roll in entry.rolls.all()}, war.state.turn.objectives[Site.ALPHA].value) == ({True}, 240)


def test_a_raised_battalion_takes_no_contract_and_is_not_ranked(game, war):
    with pytest.raises(Refusal, match="Gold Battalion was raised for a strategic game"):
        make_contract(game.gm.call(), size="small", forces=war.forces)
    for page in ("new", "standings"):
        assert "Battalion" not in game.gm.client.get(f"{game.campaign.path}contracts/{page}/").text


def test_the_bill_that_ends_a_turn_adds_up_with_the_points_won(game, war):
    actions.concede_fight(game.rival.call(), encounter=war.encounter())
    war.do(0, actions.pursue, keys=[])
    war.play_out()
    bill = actions.end_turn.preview(game.player.call(), game=war.row)
    parts = {part.title: part.whole for part in bill.workings}
    assert parts["Objective points won"] == 280
    assert [shift.amount for shift in bill.shifts] == [280 - parts["Readying"] - parts["Travel"]]


def test_two_partners_orders_both_stand_and_last_turns_can_be_repeated(game):
    war = War(game)
    seat_player(game.gm.call(), force=war.forces[0], member=game.partner.member)
    war.begin()
    first, second = (Form(person, war.row, "strategic_move") for person in (game.player, game.partner))
    first.send(**{"unit-1": "alpha:scout"}), second.send(**{"unit-2": "bravo:main_body"})
    ordered = {1: order("alpha scout"), 2: order("bravo main")}
    assert {key: post.first for key, post in war.state.turn.posts.items() if post.site} == ordered
    war.orders(1)
    war.do(0, actions.go_to, site=Site.ALPHA), war.do(0, actions.send_scouts, keys=[1])
    war.play_out()
    war.do(0, actions.end_turn), war.do(1, actions.end_turn), war.do(0, actions.begin_turn, *OBJECTIVES)
    path = war.row.url("strategic_move")
    game.player.client.post(path, FormFields(game.player.client.get(f"{path}?repeat=1").text).values)
    assert {key: post.first for key, post in war.state.turn.posts.items() if post.site} == ordered


def test_between_turns_a_side_is_counted_without_its_losses(game, war):
    war.fight("us", rows={5: {"damage": "destroyed"}, 6: {"damage": "destroyed"}})
    war.play_out()
    war.do(0, actions.end_turn), war.do(1, actions.end_turn)
    assert re.findall(r"</span>: (\d+) units", game.player.client.get(war.row.path).text) == ["4", "2"]


def test_the_report_names_each_unit_whose_end_is_unanswered(game, war):
    answered = {f"{war.state.pieces[key].recruit.source}-exit": "0" for key in (1, 2, 5)}
    sent = {"holder": "us", "preview": "1", **answered}
    page = game.player.client.post(war.encounter().battle.url("report"), sent).text
    assert re.findall(r"Still to say: where (.+?) ended", page) == [war.state.pieces[6].name]


def test_a_gm_is_asked_when_the_game_waits_for_a_side_that_nobody_plays(game):
    war = War(game).begin()

    def gms_todos():
        return [
            (todo.button, todo.due)
            for todo in Situation(play.fresh(game.campaign)).todos(game.gm.member)
            if todo.about == war.row.pk
        ]

    war.orders(0, "alpha main")
    assert gms_todos() == [("View", False)]
    remove_member(game.gm.call(), member=game.rival.member)
    assert gms_todos() == [("Pass over a side", True)]


def test_the_search_finds_a_game_by_a_side(game, war):
    assert [[hit.path for hit in search(game.spectator.member, text)] for text in ("gold", "locust")] == [
        [war.row.path],
        [],
    ]
