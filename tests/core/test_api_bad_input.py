"""Nothing that a script sends gives a 500, or changes anything by accident."""

import json

import pytest

from tests import play
from tests.core.clients import Bot, buy_sp, latest

SOUND = {"amount": 100, "source": "wp", "target": "sp"}
NOT_OBJECTS = ["{", "[]", "null", "7", '"text"', b"\xff\xfe", "[" * 100_000, '{"amount": NaN}', "9" * 5000]


@pytest.fixture
def bot(game, force):
    entry = buy_sp(game.player, force)
    yield Bot(game.player)
    assert (latest(game), play.purse(force)) == (entry, (900, 50, 0))


def refused(reply):
    return reply.status_code if isinstance(reply.json()["detail"], str) else None


def test_a_bad_field_is_named(bot, force):
    odd = [None, "", [], {}, True, "\ud800", "\0"]
    cases = [("amount", value) for value in (*odd, 0, -1, 1.5, 10**30, 1e300, "ten")]
    cases += [(name, value) for name in ("source", "target") for value in (*odd, "cp", "debt", "WP", 1)]
    for name, value in cases:
        reply = bot.post(f"forces/{force.pk}/convert/", json.dumps({**SOUND, name: value}))
        assert (refused(reply), list(reply.json()["fields"])) == (400, [name]), ascii(value)
    assert list(bot.post(f"forces/{force.pk}/convert/").json()["fields"]) == ["amount", "source", "target"]


def test_a_conversion_that_the_rules_lack_is_refused(bot, force):
    for source, target in (("wp", "wp"), ("wp", "cbills"), ("cbills", "wp")):
        assert refused(bot.post(f"forces/{force.pk}/convert/", {**SOUND, "source": source, "target": target})) == 400


def test_a_bad_field_of_undo_is_named(game, bot):
    cases = [("together_with", value) for value in ("x", ["x"], [None], [-1], [[]], {"a": 1}, ["\ud800"])]
    cases += [("reason", value) for value in ("x" * 301, "\0", "\ud800", [], None)]
    for name, value in cases:
        reply = bot.undo(latest(game).pk, json.dumps({name: value}))
        assert (refused(reply), list(reply.json()["fields"])) == (400, [name]), ascii(value)


def test_a_body_that_is_no_object(game, bot, force):
    for path in (f"forces/{force.pk}/convert/", f"entries/{latest(game).pk}/undo/"):
        assert [refused(bot.post(path, body)) for body in NOT_OBJECTS] == [400] * len(NOT_OBJECTS)


def test_a_body_too_large(bot, force):
    assert refused(bot.post(f"forces/{force.pk}/convert/", {**SOUND, "padding": "x" * 3_000_000})) == 400


def test_odd_content_types(bot, force):
    def send(content_type):
        path = f"/api/v1/forces/{force.pk}/convert/"
        return refused(bot.client.generic("POST", path, b'{"amount": "\xff"}', CONTENT_TYPE=content_type))

    assert {send(kind) for kind in ("text/plain", "application/x-www-form-urlencoded", "nonsense", "\xff/;=")} == {415}
    charsets = ("utf-16", "nonsense", "hex", "zlib", "rot13", "idna", "undefined")
    assert {send(f"application/json; charset={charset}") for charset in charsets} == {400}


def test_odd_methods_addresses_and_headers(game, bot, force):
    journal = f"campaigns/{game.campaign.pk}/journal/"
    assert refused(bot.get(f"forces/{force.pk}/convert/")) == refused(bot.post(journal)) == 405
    assert refused(bot.get("campaigns/1/journal/")) == refused(bot.post(f"forces/{force.pk}x/convert/")) == 404
    assert refused(bot.get(journal, headers={"accept": "text/csv"})) == 406


def test_odd_paging(game, bot):
    for value in ("", "0", "-1", "x", "%00", "9" * 30, "9" * 5000):
        for name in ("limit", "offset"):
            reply = bot.get(f"campaigns/{game.campaign.pk}/journal/?{name}={value}")
            assert (reply.status_code, reply.json()["next"]) == (200, None)
