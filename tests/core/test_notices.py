"""Notices in the app, and to stand-ins for a mail server and for Discord on loopback."""

import json
import re
from datetime import UTC, datetime

import pytest
from django.core import mail
from django.test import Client

from accounts.models import User
from campaigns.contracts.bidding import place_bid
from campaigns.contracts.making import make_contract
from campaigns.contracts.models import Contract
from campaigns.core import discord, outbox
from campaigns.core.approvals import decline
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Campaign, Entry, Letter, Notice, Webhook
from campaigns.core.notice_actions import connect_discord, disconnect_discord, send_again
from campaigns.core.notify import Wait, notify, send_news
from campaigns.core.operation import Can, operation
from campaigns.home.courier import make_round
from campaigns.market.searches import ask_for_unit
from campaigns.roster.wishes import Wish
from rules.refusal import Refusal
from tests import play
from tests.accounts.mail_server import mail_server_for
from tests.notifying import ADDRESS, HANG, TOKEN
from warchest import __version__


def ask(game, force):
    ask_for_unit(game.player.call(), force=force, wish=Wish("mech", "light"))


def test_a_notice_shows_until_its_matter_is_answered(game, force):
    make_round()
    before = Notice.objects.filter(member=game.gm.member).count()
    ask(game, force)
    assert "data-unnoticed" in game.gm.client.get(game.campaign.path).text
    make_round()
    assert "data-unnoticed" not in game.gm.client.get(game.campaign.path).text
    request = play.waiting(force)
    assert game.gm.client.get(f"{game.campaign.path}pulse/")["Warchest-Notices"] == str(before + 1)
    assert request.path in game.gm.client.get("/").text
    assert request.path not in game.rival.client.get("/").text
    decline(game.gm.call(), approval=request)
    make_round()
    assert not Notice.objects.filter(path=request.path).exists()


def test_mail_goes_once_to_whoever_has_left_it_waiting_and_can_be_stopped(game, force, mailing, later):
    ask(game, force)
    later(seconds=1)
    assert mail.outbox == []
    later(minutes=4)
    later(minutes=4)
    (letter,) = mail.outbox
    assert letter.to == ["gm@example.org"]
    assert f"http://localhost{play.waiting(force).path}" in letter.body
    stop = re.search(r"/no-mail/\S+", letter.body)[0]
    assert Client().post(stop[:-2] + "!/").status_code == 404
    assert "No more mail" in Client().post(stop).text
    ask(game, force)
    later(seconds=1)
    later(minutes=4)
    assert len(mail.outbox) == 1


def test_what_is_answered_at_once_is_never_mailed(game, force, mailing, later):
    ask(game, force)
    later(seconds=1)
    decline(game.gm.call(), approval=play.waiting(force))
    later(minutes=4)
    assert mail.outbox == []


@pytest.mark.parametrize(
    ("trouble", "error"), [("refuses", "SMTPRecipientsRefused"), ("hangs", "SMTPServerDisconnected")]
)
def test_a_mail_server_in_trouble_is_tried_again(game, force, mailing, later, settings, trouble, error):
    ask(game, force)
    later(seconds=1)
    with mail_server_for(settings) as server:
        with server.in_trouble(trouble, settings):
            later(minutes=4)
        outbox_page = game.gm.client.get(f"{game.campaign.path}notifications/").text
        assert (error in outbox_page, "is unknown" in outbox_page, server.letters) == (True, False, [])
        later(minutes=2)
    [letter] = server.letters
    assert (letter["To"], Letter.objects.get().status) == ("gm@example.org", "sent")
    assert play.waiting(force).path in letter.get_content()


def test_a_subject_arrives_as_it_was_written(game, mailing, settings):
    subjects = ["=?utf-8?q?x?= Lancers: Bid", "Ō’Brien =?utf-8?b?eA==?= " + "and sons " * 20 + "wait", "Söhne: Bid"]
    for subject in subjects:
        Letter.objects.create(campaign=game.campaign, member=game.gm.member, subject=subject, text="Due")
    with mail_server_for(settings) as server:
        outbox.send_due()
    assert [letter["Subject"] for letter in server.letters] == subjects


def test_a_deadline_that_is_set_later_is_announced(game, force, channel, connected, mailing, later):
    for deadline in (None, None, datetime(3025, 1, 7, 18, tzinfo=UTC)):
        with operation(game.gm.call(), "test", needs=Can.GM) as op:
            op.record("Something happened")
        notify(Campaign.objects.get(), {game.player.member: [Wait("Contract 1", "Small", "Bid", "/bid/", deadline)]})
        later(minutes=4)
    assert ["Deadline: Fri Jan 07, 18:00 UTC" in letter.body for letter in mail.outbox] == [False, True]
    assert [post["content"] for post in channel.posted] == [
        "For player. Contract 1. Bid: <https://club.example/bid/>",
        f"For player. Contract 1. Deadline: <t:{deadline.timestamp():.0f}:f>. Bid: <https://club.example/bid/>",
    ]


def test_news_reaches_the_channel_and_those_named_but_not_its_author(game, channel, connected, mailing, later):
    with operation(game.gm.call(), "test", needs=Can.GM) as op:
        send_news(op, "Contract 1 is void: *rain*", page="/one/", to=[game.gm.member, game.rival.member])
        op.record("Something happened")
    later(seconds=5)
    assert channel.posted[0]["content"] == r"**Contract 1 is void\: \*rain\*** <https://club.example/one/>"
    [letter] = mail.outbox
    assert (letter.to, letter.subject) == (["rival@example.org"], f"{game.campaign}: Contract 1 is void: *rain*")


@pytest.mark.parametrize(
    "address",
    [
        ADDRESS.replace("https", "http"),
        ADDRESS.replace("discord.com", "discord.com.example.org"),
        ADDRESS.replace("discord.com", "discord.com@example.org"),
        ADDRESS.replace("discord.com", "discord.com:8443"),
        ADDRESS + "/../../x",
        "",
    ],
)
def test_only_discords_own_addresses_are_taken(address):
    with pytest.raises(Refusal, match="not a Discord webhook"):
        discord.secret_in(address)


def test_the_webhook_is_the_gms_to_set_and_nobodys_to_read(game, connected):
    with pytest.raises(Forbidden):
        disconnect_discord(game.player.call())
    assert (
        TOKEN not in str(list(Entry.objects.values())) + game.gm.client.get(f"{game.campaign.path}notifications/").text
    )
    disconnect_discord(game.gm.call())
    assert not Webhook.objects.exists()


def test_a_post_pings_nobody_and_keeps_names_as_text(game, channel, connected, later):
    loud = play.field_force(game, game.rival, "@everyone **[x](y)**", play.LANCE[:1])
    later(seconds=5)
    ask_for_unit(game.rival.call(), force=loud, wish=Wish("mech", "light"))
    later(seconds=5)
    post = channel.posted[-1]
    assert (post["path"], post["allowed_mentions"]) == (f"/123456789/{TOKEN}?wait=true", {"parse": []})
    assert post["agent"] == f"DiscordBot (https://club.example, {__version__})"
    assert post["content"].startswith("For gm. @\u200beveryone \\*\\*\\[x\\]\\(y\\)\\*\\* asks to roll")
    assert post["content"].endswith(f"<https://club.example{play.waiting(loud).path}>")


def test_an_address_in_a_name_is_no_link():
    assert discord.plain("discord.gg/x has 1.5 tons. Go") == "discord.\u200bgg/x has 1.5 tons. Go"


@pytest.mark.parametrize(
    "fields",
    [
        {"address": ADDRESS + "?thread_id=55555"},
        {"address": ADDRESS, "thread": "55555"},
        {"address": ADDRESS, "thread": "https://discord.com/channels/11111/55555/99999"},
    ],
)
def test_posts_go_to_the_thread_that_was_named(game, channel, later, fields):
    assert game.gm.client.post(game.campaign.url("discord_connect"), fields).status_code == 302
    later(seconds=5)
    assert channel.posted[0]["path"] == f"/123456789/{TOKEN}?thread_id=55555&wait=true"


def test_a_thread_must_be_one_of_discords():
    with pytest.raises(Refusal, match="not a thread"):
        discord.secret_in(ADDRESS, "55555&wait=false")


@pytest.mark.parametrize(
    ("status", "code", "words"), [(404, 10015, "may have been deleted"), (400, 220001, "channel is a forum")]
)
def test_a_webhook_that_cannot_work_is_called_no_more_and_the_gm_is_told(
    game, force, channel, connected, mailing, later, status, code, words
):
    channel.replies.append((status, {}, json.dumps({"code": code})))
    for _ in range(2):
        ask(game, force)
        later(seconds=5)
    assert len(channel.posted) == 1
    [letter] = mail.outbox
    assert (letter.to, words in letter.body) == (["gm@example.org"], True)
    settings_page = game.gm.client.get(game.campaign.url("notifications")).text
    assert (words in settings_page, "Send again" in settings_page) == (True, False)
    assert [words in who.client.get(game.campaign.path).text for who in (game.gm, game.player)] == [True, False]
    with pytest.raises(Conflict, match="Connect a Discord channel first"):
        send_again(game.gm.call())
    connect_discord(game.gm.call(), address=ADDRESS + "new", origin="https://club.example")
    later(seconds=5)
    assert "Warchest will post here" in channel.posted[1]["content"]
    assert words not in game.gm.client.get(game.campaign.path).text


def test_a_discord_that_hangs_is_tried_again(game, force, channel, connected, later, monkeypatch):
    channel.replies.append(HANG)
    ask(game, force)
    with monkeypatch.context() as patch:
        patch.setattr(discord, "TIMEOUT", 0.3)
        later(seconds=5)
    assert (Letter.objects.last().status, Letter.objects.last().error) == ("waiting", "Discord could not be reached.")
    later(minutes=2)
    assert Letter.objects.last().status == "sent"


def test_long_news_is_split_to_discords_length():
    lines = ["😀" * 600, "b" * 700, "c" * 700, "😀" * 1500]
    posts = list(discord.posts(lines))
    assert [len(post.encode("utf-16-le")) // 2 for post in posts] == [1901, 700, 1999]


def test_no_notice_post_or_mail_holds_a_sealed_bid(game, force, channel, connected, mailing, later):
    rivals = [play.field_force(game, who, str(who.user), play.LANCE[:1]) for who in (game.rival, game.partner)]
    contract = Contract.objects.get(
        pk=make_contract(game.gm.call(), size="small", forces=[force, *rivals]).answer["id"]
    )
    for person, own in ((game.player, force), (game.rival, rivals[0])):
        later(minutes=4)
        place_bid(person.call(), contract=contract, force=own, amount=123_457 + (own == force))
    later(minutes=4)
    said = str([channel.posted, [each.body for each in mail.outbox], list(Notice.objects.values())])
    for name, own in (("player", force), ("rival", rivals[0]), ("partner", rivals[1])):
        assert f"For {name}. {discord.plain(own.name)}\\: Contract" in " ".join(
            post["content"] for post in channel.posted
        )
    assert any("Bid" in each.body for each in mail.outbox)
    assert not re.search("123,?45[78]", said)
    place_bid(game.partner.call(), contract=contract, force=rivals[1], amount=200_000)
    later(seconds=5)
    assert channel.posted[-1]["content"].startswith("**")


def test_the_rate_limit_is_kept(game, force, channel, connected, later):
    channel.replies += [
        (429, {}, '{"retry_after": 40.5}'),
        (204, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "20"}, ""),
    ]
    for _ in range(2):
        ask(game, force)
        later(seconds=1)
    sent = []
    for seconds in (35, 6, 15, 6):
        later(seconds=seconds)
        sent.append(len(channel.posted))
    assert sent == [1, 2, 2, 3]
    assert set(Letter.objects.values_list("status", "attempts")) == {("sent", 1)}


def test_failures_are_retried_shown_and_given_up_and_no_redirect_is_followed(game, force, channel, connected, later):
    channel.replies += [(500, {}, "")] * 6
    ask(game, force)
    for _ in range(8):
        later(hours=13)
    assert (len(channel.posted), Letter.objects.last().status) == (6, "failed")
    address = f"{game.campaign.path}notifications/"
    assert "error 500" in game.gm.client.get(address).text
    assert "error 500" not in game.player.client.get(address).text
    channel.replies.append((302, {"Location": "/elsewhere"}, ""))
    send_again(game.gm.call())
    later(seconds=5)
    assert (len(channel.posted), Letter.objects.last().error) == (7, "Discord answered with error 302.")


def test_a_letter_that_is_withdrawn_while_it_is_sent_holds_up_no_other(game, monkeypatch):
    connect_discord(game.gm.call(), address=ADDRESS, origin="https://example.org")
    User.objects.filter(pk=game.player.member.user_id).update(email="erik@example.org")
    Letter.objects.create(campaign=game.campaign, member=game.player.member, subject="Next", text="In line")
    monkeypatch.setattr(discord, "post", lambda *_: disconnect_discord(game.gm.call()) and discord.Reply())
    outbox.send_due()
    assert [each.subject for each in mail.outbox] == ["Next"]
