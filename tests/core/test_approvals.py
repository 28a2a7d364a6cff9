"""Requests that wait for a GM or for partners."""

import pytest

from campaigns.core.approvals import approve, decline, withdraw
from campaigns.core.campaign_actions import change_settings
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.member_actions import remove_member
from campaigns.core.models import Approval, Roll
from campaigns.core.undo import undo
from campaigns.market.models import RollStock, Search
from campaigns.market.sales import sell_units
from campaigns.market.searches import ask_for_equipment
from campaigns.roster.corrections import correct_unit
from campaigns.tracks.hard_times import disband
from rules.refusal import Refusal
from tests import play
from tests.core.clients import hidden, submit


def ask(person, force):
    return ask_for_equipment(person.call(), force=force, sought="item", name="Laser AMS")


def test_dice_fall_only_once_a_gm_approves_and_only_once(game, asked):
    assert not Roll.objects.exists()
    approve(game.gm.call(6, 6), approval=asked)
    for answer in (approve, decline, withdraw):
        with pytest.raises(Conflict, match="it is granted"):
            answer(game.gm.call(), approval=asked)
    assert (Roll.objects.get().faces, Search.objects.get().status) == ([6, 6], "offered")


def test_one_tap_approves_and_a_second_changes_nothing(game, asked):
    form = hidden(game.gm.client.get(asked.path))
    assert [game.gm.client.post(asked.path, form).status_code for _ in range(2)] == [302, 302]
    assert (play.fresh(asked).status, Roll.objects.count()) == ("granted", 1)


@pytest.mark.parametrize(
    ("who", "route", "status"), [("gm", "decline", "declined"), ("player", "withdraw", "withdrawn")]
)
def test_a_roll_that_is_not_made_is_not_used_up(game, asked, who, route, status):
    assert submit(getattr(game, who), asked.url(route)).status_code == 302
    assert (play.fresh(asked).status, RollStock.objects.get().left, Roll.objects.count()) == (status, 4, 0)


def test_another_target_needs_a_reason(game, asked):
    with pytest.raises(Refusal, match="Say why"):
        approve(game.gm.call(), approval=asked, target=4)
    entry = approve(game.gm.call(2, 2), approval=asked, target=4, reason="A trade fair")
    assert (entry.reason, Search.objects.get().status) == ("A trade fair", "offered")


def test_undoing_an_approval_puts_the_request_back_as_it_was(game, asked):
    entry = approve(game.gm.call(), approval=asked, target=4, reason="A trade fair")
    undo(game.gm.call(), entry_id=entry.pk)
    assert (play.waiting(asked.force).payload, Search.objects.get().target.whole) == (asked.payload, 9)


def test_the_only_gm_is_marked_self_approved(game, force):
    assert "Self-approved: the campaign has no other GM." in ask(game.gm, force).notes
    assert Roll.objects.count() == 1


def test_a_gms_own_request_goes_to_another_gm(game, force):
    second = game.admit("second", "gm")
    ask(game.gm, force)
    with pytest.raises(Refusal, match="goes to another GM"):
        approve(game.gm.call(), approval=play.waiting(force))
    assert "gm asked, and second approved." in approve(second.call(), approval=play.waiting(force)).notes
    ask(game.gm, force)
    assert "Self-approved." in approve(game.gm.call(), approval=play.waiting(force), reason="Away").notes


def test_a_campaign_may_approve_automatically(game, force):
    change_settings(game.gm.call(), auto_approve=True)
    assert (ask(game.player, force).rolled, Approval.objects.filter(status="waiting").count()) == (True, 0)


def test_a_request_lapses_when_the_force_goes_to_battle(game, force, asked):
    play.engage(game, force)
    with pytest.raises(Conflict, match="it is lapsed"):
        approve(game.gm.call(), approval=asked)


def test_every_partner_must_agree(game, shared_force):
    third = game.admit("third", "player", shared_force)
    disband(game.player.call(), force=shared_force)
    request = play.waiting(shared_force)
    with pytest.raises(Conflict, match="already waiting"):
        disband(game.partner.call(), force=shared_force)
    approve(game.partner.call(), approval=request)
    for who in (game.player, game.partner, game.rival):
        with pytest.raises(Forbidden, match="not waiting for you"):
            approve(who.call(), approval=request)
    assert play.fresh(shared_force).active
    approve(third.call(), approval=request)
    assert play.fresh(shared_force).stage == "disbanded"


def test_nobody_waits_for_a_partner_who_has_left(game, shared_force):
    third = game.admit("third", "player", shared_force)
    disband(game.player.call(), force=shared_force)
    remove_member(third.call(), member=third.member)
    approve(game.partner.call(), approval=play.waiting(shared_force))
    assert play.fresh(shared_force).stage == "disbanded"


def test_a_gm_can_answer_for_an_absent_partner(game, shared_force):
    wolverine = play.unit(shared_force, "Wolverine")
    sell_units(game.player.call(), force=shared_force, units=[wolverine])
    assert play.fresh(wolverine).active
    approve(game.gm.call(), approval=play.waiting(shared_force))
    assert play.fresh(wolverine).status == "sold"


def test_a_request_whose_price_has_changed_cannot_be_granted(game, shared_force):
    wolverine = play.unit(shared_force, "Wolverine")
    sell_units(game.player.call(), force=shared_force, units=[wolverine])
    correct_unit(game.gm.call(), unit=wolverine, downtime=0, kills=0, damage="heavy", reason="Missed")
    with pytest.raises(Conflict, match="price has changed since player asked"):
        approve(game.partner.call(), approval=play.waiting(shared_force))
    assert play.fresh(wolverine).active
