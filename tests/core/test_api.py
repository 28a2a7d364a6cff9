"""The campaign API, with real tokens."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns.core.approvals import approve
from campaigns.core.models import Entry
from tests import play
from tests.core.clients import Bot, buy_sp, latest


def test_campaigns_and_forces(game, force, elsewhere):
    bot = Bot(game.spectator)
    assert [each["id"] for each in bot.get("campaigns/").json()["results"]] == [str(game.campaign.pk)]
    page = bot.get(f"campaigns/{game.campaign.pk}/forces/").json()
    (found,) = page["results"]
    wanted = {"id": str(force.pk), "name": "Wolfmen", "wp": 1000, "sp": 0, "cbills": 0, "debt": 0}
    assert (page["next"], {name: found[name] for name in wanted}) == (None, wanted)


def test_a_conversion_answers_with_its_entry_and_takes_only_what_it_needs(game, force):
    reply = Bot(game.player).convert(force, 101)
    assert (reply.status_code, reply.json()["entry"]) == (200, str(latest(game).pk))
    assert (reply.json()["taken"], reply.json()["received"], play.purse(force)) == (100, 50, (900, 50, 0))


def test_a_repeat_gets_the_first_answer_whatever_happened_since(game, force):
    bot = Bot(game.player)
    first = bot.convert(force, key="k")
    undone = bot.undo(first.json()["entry"], key="u")
    bot.convert(force, 400)
    assert (undone.status_code, bot.undo(first.json()["entry"], key="u").content) == (200, undone.content)
    assert Bot(game.player).convert(force, key="k").content == first.content
    assert play.purse(force) == (600, 200, 0)


def test_a_key_is_for_one_request_by_one_user(game, shared_force):
    bot = Bot(game.player)
    entry = bot.convert(shared_force, key="k").json()["entry"]
    assert (bot.convert(shared_force, 200, key="k").status_code, bot.undo(entry, key="k").status_code) == (409, 409)
    assert Bot(game.partner).convert(shared_force, key="k").json()["entry"] != entry
    assert play.purse(shared_force) == (800, 100, 0)


def test_any_text_is_a_key_and_with_none_each_call_counts(game, force):
    bot = Bot(game.player)
    for key in ("k" * 8000, "k" * 8001, "\xff\0", "' OR 1=1"):
        assert len({bot.convert(force, key=key).json()["entry"] for _ in range(2)}) == 1
    assert len({bot.convert(force, key="").json()["entry"] for _ in range(2)}) == 2
    assert play.purse(force) == (400, 300, 0)


def test_a_refusal_is_a_sentence_and_writes_no_entry(game, force):
    bot = Bot(game.player)
    entry = bot.convert(force).json()["entry"]
    bot.undo(entry)
    before = latest(game)
    replies = [bot.convert(force, 1001), bot.undo(entry), bot.undo(before.pk)]
    assert [reply.status_code for reply in replies] == [400, 409, 400]
    assert (replies[0].json(), latest(game)) == ({"detail": "Wolfmen has only 1,000 WP."}, before)


def test_undo_lists_the_dependents_that_it_then_takes(game, force):
    bot = Bot(game.player)
    first, second = (bot.convert(force).json()["entry"] for _ in range(2))
    refused = bot.undo(first)
    assert (refused.status_code, refused.json()["dependents"]) == (409, [second])
    reply = bot.undo(first, {"together_with": [second], "reason": "A slip"})
    assert (reply.json()["entry"], play.purse(force)) == (str(latest(game).pk), (1000, 0, 0))


@pytest.mark.parametrize(
    ("who", "reads", "writes"),
    [("gm", 200, 200), ("player", 200, 200), ("rival", 200, 403), ("spectator", 200, 403), ("stranger", 404, 404)],
)
def test_rights(game, force, who, reads, writes):
    bot, entry = Bot(getattr(game, who)), buy_sp(game.player, force)
    assert {bot.get(f"campaigns/{game.campaign.pk}/{what}/").status_code for what in ("forces", "journal")} == {reads}
    assert (bot.undo(entry.pk).status_code, bot.convert(force).status_code) == (writes, writes)


def test_a_stranger_cannot_tell_what_exists(game, force):
    bot = Bot(game.stranger)
    for call, pk in (("forces/{}/convert/", force.pk), ("entries/{}/undo/", latest(game).pk)):
        assert bot.post(call.format(pk), "{").content == bot.post(call.format(uuid4()), "{").content


def test_every_call_needs_a_token(game, force):
    for client in (Client(), game.gm.client):
        replies = [
            client.get(f"/api/v1/campaigns/{game.campaign.pk}/forces/"),
            client.get(f"/api/v1/campaigns/{game.campaign.pk}/journal/"),
            client.post(f"/api/v1/forces/{force.pk}/convert/"),
            client.post(f"/api/v1/entries/{latest(game).pk}/undo/"),
        ]
        assert {reply.status_code for reply in replies} == {401}


def test_the_journal_is_paged_newest_first_and_keeps_its_snapshots(game, force):
    bot, seen, queries = Bot(game.rival), [], set()
    url = f"/api/v1/campaigns/{game.campaign.pk}/journal/?limit=7"
    while url:
        with CaptureQueriesContext(connection) as made:
            page = bot.client.get(url).json()
        seen, url, queries = seen + page["results"], page["next"], queries | {len(made)}
    assert [entry["id"] for entry in seen] == [str(entry.pk) for entry in Entry.objects.order_by("-number")]
    assert (len(seen) > 14, len(queries)) == (True, 1)
    assert not {"changes", "key", "fingerprint"} & seen[0].keys()


def test_the_journal_marks_an_undone_roll_void(game, asked):
    bot, entry = Bot(game.gm), approve(game.gm.call(1, 2), approval=asked)

    def roll():
        entries = bot.get(f"campaigns/{game.campaign.pk}/journal/").json()["results"]
        return [(each["faces"], each["void"]) for entry in entries for each in entry["rolls"]]

    assert roll() == [([1, 2], False)]
    bot.undo(entry.pk)
    assert roll() == [([1, 2], True)]
