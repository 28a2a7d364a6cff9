"""Requests at the same moment, each on a connection of its own."""

from functools import partial

import pytest

from campaigns.catalogue.starter import install_starter_designs
from campaigns.core import operation
from campaigns.core.approvals import approve
from campaigns.core.audit import faults_in
from campaigns.core.call import Call
from campaigns.core.campaign_actions import found_campaign
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.member_actions import accept_invitation, change_role, invite, remove_member
from campaigns.core.models import Campaign, Entry, Invitation, Member, Roll, Seat
from campaigns.core.undo import undo
from campaigns.market.models import RollStock
from campaigns.market.searches import buy_rolls
from campaigns.roster.purse import convert
from tests import play
from tests.cast import Person
from tests.core.clients import Bot, buy_sp
from tests.races import at_once, one_winner

pytestmark = pytest.mark.django_db(transaction=True)


def test_two_players_spend_the_last_sp(game, shared_force):
    play.fund(game, shared_force, sp=75)
    results = at_once(*(partial(buy_rolls, who.call(), force=shared_force) for who in (game.player, game.partner)))
    assert "can raise only 0" in one_winner(results).message
    assert (play.purse(shared_force), RollStock.objects.get().left) == ((0, 0, 0), 4)


@pytest.mark.postgres
def test_without_the_lock_both_would_spend_it(cast, monkeypatch):
    """The lock is moved to the last moment, where it only numbers the entries. The audit cannot hold after this."""
    install_starter_designs()
    force = play.share(cast, play.field_force(cast, cast.player))
    play.fund(cast, force, sp=75)
    lock, write_entry = operation.lock, operation.Operation.write_entry

    def lock_late(op, *args, **kwargs):
        op.campaign = lock(op.campaign)
        write_entry(op, *args, **kwargs)

    spend = partial(convert, force=force, amount=75, source="sp", target="cbills")
    jobs = [partial(spend, who.call()) for who in (cast.player, cast.partner)]
    monkeypatch.setattr(operation, "lock", play.fresh)
    monkeypatch.setattr(operation.Operation, "write_entry", lock_late)
    results = at_once(*jobs, meet_before=lambda sql: sql.startswith("UPDATE"))
    assert [type(result) for result in results] == [Entry, Entry]
    assert "Wolfmen holds 0 SP, but its ledger sums to -75." in faults_in(cast.campaign)


def test_one_key_sent_many_times_makes_one_entry_and_one_answer(game, force):
    bots = [Bot(game.player) for _ in range(8)]
    replies = at_once(*(partial(bot.convert, force, key="k") for bot in bots))
    assert {(reply.status_code, reply.content) for reply in replies} == {(200, replies[0].content)}
    assert (Entry.objects.filter(kind="force.convert").count(), play.purse(force)) == (1, (900, 50, 0))


def test_one_key_sent_to_two_campaigns_counts_in_one(game, elsewhere):
    link = Invitation.objects.get(pk=invite(elsewhere.gm.call(), role="gm").answer["id"])
    abroad = Person(game.gm.user, elsewhere.campaign)
    accept_invitation(abroad.call(), invitation=link)
    results = at_once(*(partial(invite, who.call(key="k"), role="player") for who in (game.gm, abroad)))
    assert isinstance(one_winner(results), Conflict)


def test_a_double_tap_founds_one_campaign(game):
    calls = [Call(Campaign(name="Second", year=3025), game.stranger.user, "k", "one form") for _ in range(3)]
    entries = at_once(*(partial(found_campaign, call) for call in calls))
    assert {entry.campaign_id for entry in entries} == {Campaign.objects.get(name="Second").pk}


def test_a_double_tap_on_an_invitation_seats_once(game, force):
    link = Invitation.objects.get(pk=invite(game.gm.call(), role="player", force=force).answer["id"])
    entries = at_once(*(partial(accept_invitation, game.stranger.call(key="k"), invitation=link) for _ in range(3)))
    assert {type(entry) for entry in set(entries)} == {Entry}
    assert (len(set(entries)), Seat.objects.get(member=game.stranger.member).cp_left) == (1, 73)


def test_two_undos_of_one_entry(game, force):
    entry = buy_sp(game.player, force)
    results = at_once(*(partial(undo, who.call(), entry_id=entry.pk) for who in (game.player, game.gm)))
    assert "already undone" in one_winner(results).message
    assert play.purse(force) == (1000, 0, 0)


def test_two_gms_approve_one_roll(game, asked):
    gms = game.gm, game.admit("second", "gm")
    results = at_once(*(partial(approve, gm.call(), approval=asked) for gm in gms))
    assert "no longer waiting" in one_winner(results).message
    assert Roll.objects.count() == 1


def test_two_gms_demote_each_other(game):
    first, second = game.gm, game.admit("second", "gm")
    pairs = ((first, second), (second, first))
    results = at_once(*(partial(change_role, gm.call(), member=other.member, role="player") for gm, other in pairs))
    assert isinstance(one_winner(results), Forbidden)
    assert Member.objects.filter(role="gm").count() == 1


def test_two_gms_leave(game):
    gms = game.gm, game.admit("second", "gm")
    results = at_once(*(partial(remove_member, gm.call(), member=gm.member) for gm in gms))
    assert "is the only GM" in one_winner(results).message


def test_of_many_conversions_none_is_lost(game, shared_force):
    def five(bot):
        return [bot.convert(shared_force, 10).json()["wp"] for _ in range(5)]

    bots = [Bot(who) for who in (game.player, game.partner) * 4]
    left = [wp for answers in at_once(*(partial(five, bot) for bot in bots)) for wp in answers]
    assert (sorted(left), play.purse(shared_force)) == (list(range(600, 1000, 10)), (600, 200, 0))
