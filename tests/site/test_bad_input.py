"""Nothing that a user can send gives a 500, and whatever is refused changes nothing."""

import os
import random
import re
from uuid import uuid4

import pytest
from django.utils.html import escape

from campaigns.core.models import Entry
from tests.sampling import LUCK
from tests.scenes import rolled_back
from tests.site.reading import ONLY, PageReader, html_of
from tests.site.survey import ROW_ID, by_route, rightful, visit

# PostgreSQL is the stricter of the two.
pytestmark = [pytest.mark.django_db, pytest.mark.postgres]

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
SHARDS = 4
# Shared among a route's fields, though each gets at least one. `--everything` doubles both.
JUNK_A_ROUTE = int(os.environ.get("WARCHEST_JUNK", "4"))
IN_EVERY_FORM = ("csrfmiddlewaretoken", "key", "shown")


def send(client, address, values, **headers):
    """Sends it again with the price that came back, as someone who confirms would."""
    with rolled_back():
        entries = Entry.objects.count()
        reply = client.post(address, values, headers=headers)
        if reply.status_code == 200 and (shown := PageReader(html_of(reply)).values.get("shown")):
            reply = client.post(address, {**values, "shown": shown})
        assert reply.status_code in (200, 302, 400, 403), (address, values)
        assert reply.status_code == 302 or Entry.objects.count() == entries, (address, values)
    return reply


def kind_of(name):
    """A field's name, without the id or the number of its row."""
    return re.sub(r"\d+", "", ROW_ID.sub("", name))


def junk_trials(chance, forms, everything):
    """(address, values): each kind of field in a route's form gets junk, in whichever states show it."""
    places = {}
    for address, form in forms.items():
        for name in form.names:
            places.setdefault(ROW_ID.sub("", name) if everything else kind_of(name), []).append((address, name))
    own = [field for field in places if field not in IN_EVERY_FORM]
    times = 2 if everything else 1
    each = max(times, times * JUNK_A_ROUTE // len(own)) if own else 0
    for field, shown in places.items():
        for junk in chance.sample(JUNK, min(each, len(JUNK)) if field in own else field != "csrfmiddlewaretoken"):
            address, name = chance.choice(shown)
            form = forms[address]
            blank = [name for name in form.names if not any(form.values[name])]
            # Blanks mostly get something plausible, so that the junk gets past the fields and into the action.
            plausible = {
                name: chance.choice(["2", "Atlas AS7-D", ""]) for name in chance.sample(blank, min(3, len(blank)))
            }
            yield address, {**form.values, **plausible, name: junk}


@pytest.mark.parametrize("shard", range(SHARDS))
def test_junk_in_any_form(world, shard, everything, sample):
    def form_at(address):
        seen = rightful(world, address)[1]
        return seen.status, frozenset(map(kind_of, seen.read.names))

    for route, addresses in list(by_route(world).items())[shard::SHARDS]:
        clients, forms = {}, {}
        for address in sample(addresses, form_at):
            person, seen = rightful(world, address)
            client, form = clients.setdefault(address, person.client), seen.read
            send(client, address, {})
            if form.names or address == addresses[0]:
                send(client, address, {"preview": "1"}, **{"HX-Request": "true"})
            if form.names:
                send(client, address, form.values)
                forms[address] = form
        for address, values in junk_trials(random.Random(route + LUCK), forms, everything):
            send(clients[address], address, values)


def test_junk_in_any_query_string(world, everything):
    for route, (address, *_) in by_route(world).items():
        client = rightful(world, address)[0].client
        # The manual's `page` names a chapter, and there is none of that name.
        expected = (404,) if route == "help" else (200, 302, 400)
        others = ["9" * 5000, "-1", "²", str(uuid4())]
        for junk in ("a\0b", *(others if everything else random.Random(route + LUCK).sample(others, 1))):
            reply = client.get(address, dict.fromkeys(QUERY_NAMES, junk))
            assert reply.status_code in expected, (address, junk)


def test_a_refused_form_keeps_what_was_typed_and_marks_the_field(world):
    tried = set()
    client, typed = world.cast.gm.client, "<twelve> & " + "x" * 320
    for (route, *_), address in world.pages().items():
        if route in tried:
            continue
        page = visit(world.cast.gm, address).html
        form = PageReader(page)
        boxes = [name for name in form.names if f'<input type="text" name="{name}"' in page]
        if not boxes:
            continue
        reply = send(client, address, {**form.values, **dict.fromkeys(boxes, typed)})
        if reply.status_code == 302 or ("data-when" in page and 'aria-invalid="true"' not in reply.text):
            continue
        tried.add(route)
        assert reply.status_code == 400, address
        assert reply.text.count(f'value="{escape(typed)}"') == len(boxes), address
        assert 'aria-invalid="true"' in reply.text, address
    assert ONLY or len(tried) >= 25
