"""Archiving and deleting a campaign, and closing an account."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.actions import close_account
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.member_actions import remove_member
from campaigns.core.models import Campaign, Letter, Member, NoMail, Notice, Webhook
from campaigns.home.courier import make_round
from campaigns.imports.models import Upload
from campaigns.imports.uploads.keeping import keep
from campaigns.news.models import Coverage
from campaigns.nights.feed import reset_feed
from campaigns.nights.reminders import remind
from campaigns.squads import moves
from campaigns.squads.models import Firefight
from campaigns.story.actions import publish
from campaigns.story.models import PublicLink
from campaigns.tracker.models import Game
from campaigns.transfer.archiving import archive, reopen
from campaigns.transfer.deleting import delete_campaign
from campaigns.transfer.models import Claim
from campaigns.transfer.policies import policies
from tests import play
from tests.contracts.deal import Deal, company
from tests.core.clients import Bot, buy_sp, said, submit
from tests.tracker.phones import Phone
from tests.transfer.moving import arrive, census, exported


def test_an_archived_campaign_is_read_only_for_all_until_a_gm_reopens_it(played):
    cast, path = played, played.campaign.path
    hawks = cast.rival.member.seats.get(force__name="Hawks").force
    gate = cast.player.member.seats.get(force__name="Wolfmen").force.battles.get(name="The gate")
    make_round()
    assert Notice.objects.exists()
    assert cast.player.client.post(f"{path}archive/").status_code == 403
    assert submit(cast.gm, f"{path}archive/").status_code == 302
    counter, phone = play.fresh(cast.campaign).counter, Phone(cast.player, Game.objects.get())

    for write in (
        lambda: buy_sp(cast.gm, hawks),
        lambda: phone.add("Locust"),
        lambda: moves.note(cast.gm.call(), Firefight.objects.get(), text="Smoke"),
    ):
        with pytest.raises(Forbidden, match="is archived"):
            write()
    assert Bot(cast.rival).convert(hawks).status_code == 403
    draft = cast.player.client.post(gate.url("report"), {"story": "Late", "preview": "1"})
    assert (draft.status_code, "is archived" in said(draft)) == (403, True)
    assert play.fresh(cast.campaign).counter == counter
    assert "This campaign is archived" in cast.spectator.client.get(hawks.path).text
    home = cast.gm.client.get(path).text
    assert not [offer for offer in ("Waiting for you", "Invite people", "New force") if offer in home]
    assert "Archived (1)" in cast.player.client.get("/").text
    remove_member(cast.spectator.call(), member=cast.spectator.member)
    make_round()
    assert not Notice.objects.exists()

    assert cast.player.client.post(f"{path}reopen/").status_code == 403
    assert "nothing in it can change" not in cast.gm.client.get(f"{path}reopen/").text
    assert submit(cast.gm, f"{path}reopen/").status_code == 302
    buy_sp(cast.rival, hawks)
    make_round()
    assert Notice.objects.exists()


def test_a_deadline_stands_still_in_the_archive(game, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    sides = [company(game, who, who.user.username, ["Wasp WSP-1A"]) for who in (game.player, game.rival)]
    deal = Deal(game, *sides, minutes=60)
    archive(game.gm.call())
    now += timedelta(days=30)
    assert game.player.client.get(deal.contract.path).status_code == 200
    reopen(game.gm.call())
    assert deal.contract.deadline == now + timedelta(minutes=60)


def _private_rows(gm):
    publish(gm.call())
    keep(gm.campaign, gm.user, "list.csv", b"a,b")
    Webhook.objects.create(campaign=gm.campaign, secret="1/2", origin="http://testserver")
    Notice.objects.create(member=gm.member, title="Due", detail="", button="Go", path="/")
    NoMail.objects.create(member=gm.member)
    reset_feed(gm.member, "lost phone")
    remind()
    Coverage.objects.create(campaign=gm.campaign)
    Letter.objects.create(campaign=gm.campaign, member=gm.member, text="Due")


def test_deleting_takes_a_gm_and_the_name_and_removes_every_row_of_that_campaign_alone(played):
    played.sign_in()
    # The campaign that stays has its own reminder before the count.
    remind()
    before, gm = census(), arrive(played.gm.user, exported(played.gm))
    _private_rows(gm)
    gm.client.post(f"{gm.campaign.path}invitations/new/", {"role": "player"})
    assert [policy.name for policy in policies().values() if not policy.rows_of(gm.campaign)] == []
    with pytest.raises(Forbidden):
        delete_campaign(played.campaign, played.player.user, typed_name="Test campaign")
    path, call = f"{gm.campaign.path}delete/", gm.call()
    assert "export/?download" in gm.client.get(path).text
    assert gm.client.post(path, {"name": "Test"}).status_code == 400
    assert gm.client.post(path, {"name": " test Campaign"}).url == "/"
    connection.check_constraints()
    assert census() == before
    with pytest.raises(Conflict, match="has been deleted"):
        archive(call)


def test_a_closed_account_leaves_nothing_private_and_no_open_door(game):
    gm = arrive(game.stranger.user, exported(game.gm))
    _private_rows(gm)
    archive(gm.call())
    close_account(gm.user)
    assert not Member.objects.filter(campaign=gm.campaign, present=True)
    left = [model for model in (Upload, Notice, NoMail, Letter, Webhook, PublicLink, Claim) if model.objects.exists()]
    assert (left, Campaign.objects.count()) == ([], 2)
