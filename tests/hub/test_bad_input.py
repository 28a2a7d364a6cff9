"""Nothing that a user can send gives a 500, and whatever is refused changes nothing."""

import random
from contextlib import contextmanager
from uuid import uuid4

import pytest
from django.db import transaction
from django.utils.html import escape

from campaigns.core.models import Entry
from tests.hub.reading import ONLY, PageReader, html_of

pytestmark = pytest.mark.django_db

JUNK = [
    "",
    " ",
    "0",
    "-1",
    "1",
    "6",
    "2.5",
    "1e999",
    "NaN",
    "999999999999",
    "9" * 5000,
    "٣",
    "²",
    "a\0b",
    "%(x)s {0} %",
    "<b>Ō'Brien & Söhne</b>",
    "x" * 7000,
    "[]",
    '{"a": 1}',
    "/\r\nSet-Cookie: a=b",
    str(uuid4()),
    "Atlas AS7-D",
    "Foot Platoon (Rifle)",
    "Union (2708)",
]
QUERY_NAMES = ["page", "force", "member", "text", "topic", "next", "unit", "owner", "search", "kind", "field"]
# All of them run on PostgreSQL, which is the stricter; the first on SQLite too.
SHARDS = 4


@contextmanager
def undone_afterward():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def send(client, address, values, **headers):
    """Sends it again with the price that came back, as someone who confirms would."""
    with undone_afterward():
        entries = Entry.objects.count()
        reply = client.post(address, values, headers=headers)
        if reply.status_code == 200 and (shown := PageReader(html_of(reply)).values.get("shown")):
            reply = client.post(address, {**values, "shown": shown})
        assert reply.status_code in (200, 302, 400, 403), (address, values)
        assert reply.status_code == 302 or Entry.objects.count() == entries, (address, values)
    return reply


@pytest.mark.parametrize("shard", [0, *(pytest.param(shard, marks=pytest.mark.postgres) for shard in range(1, SHARDS))])
def test_junk_in_any_form(world, shard):
    chance = random.Random(shard)
    for address in list(world.pages().values())[shard::SHARDS]:
        client = world.reader_of(address).client
        form = PageReader(html_of(client.get(address)))
        send(client, address, {})
        send(client, address, {"preview": "1"}, **{"HX-Request": "true"})
        if not form.names:
            continue
        send(client, address, form.values)
        blank = [name for name in form.names if not any(form.values[name])]
        for _ in range(min(3 * len(form.names), 12) if len(form.names) > 3 else 1):
            # Blanks mostly get something plausible, so that the junk gets past the fields and into the action.
            plausible = {
                name: chance.choice(["2", "Atlas AS7-D", ""]) for name in chance.sample(blank, min(3, len(blank)))
            }
            send(client, address, {**form.values, **plausible, chance.choice(form.names): chance.choice(JUNK)})


def test_junk_in_any_query_string(world):
    one_of_each = {page[0]: address for page, address in reversed(world.pages().items())}
    for address in one_of_each.values():
        client = world.reader_of(address).client
        for junk in ("a\0b", "9" * 5000, "-1", "²", str(uuid4())):
            reply = client.get(address, dict.fromkeys(QUERY_NAMES, junk))
            assert reply.status_code in (200, 302, 400), (address, junk)


def test_a_refused_form_keeps_what_was_typed_and_marks_the_field(world):
    tried = set()
    client, typed = world.cast.gm.client, "<twelve> & " + "x" * 320
    for (route, *_), address in world.pages().items():
        page = html_of(client.get(address))
        form = PageReader(page)
        boxes = [name for name in form.names if f'<input type="text" name="{name}"' in page]
        if route in tried or not boxes:
            continue
        reply = send(client, address, {**form.values, **dict.fromkeys(boxes, typed)})
        if reply.status_code == 302 or ("data-when" in page and 'aria-invalid="true"' not in reply.text):
            continue
        tried.add(route)
        assert reply.status_code == 400, address
        assert reply.text.count(f'value="{escape(typed)}"') == len(boxes), address
        assert 'aria-invalid="true"' in reply.text, address
    assert ONLY or len(tried) >= 25
