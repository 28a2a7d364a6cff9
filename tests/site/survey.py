"""One GET of each page of the world by each reader, which the site-wide tests share."""

import re
from dataclasses import dataclass
from functools import cached_property

from django.core.cache import caches
from django.db import connection

from campaigns.core.models import Campaign
from tests.site.reading import PageReader, html_of

ROW_ID = re.compile(r"[0-9a-f-]{32,}")
_VISITS = {}
# Each statement that a visit has run, with the parameters of its first run.
STATEMENTS = {}


@dataclass(frozen=True)
class Visit:
    status: int
    location: str
    html: str
    queries: int

    @cached_property
    def read(self):
        return PageReader(self.html)


def visit(person, address):
    """The world must be as it was built. Fails if looking changes it."""
    if (key := (person.user.username, address)) not in _VISITS:
        client, statements = person.client, []
        # Otherwise its queries would depend on which pages were opened before it.
        for name in ("local", "versioned"):
            caches[name].clear()

        def note(execute, sql, params, *more):
            statements.append(sql)
            STATEMENTS.setdefault(sql, params)
            return execute(sql, params, *more)

        with connection.execute_wrapper(note):
            reply = client.get(address)
            html = html_of(reply)
            reply.getvalue()
        # Every change to a campaign, journaled or not, advances the counter in its row.
        assert not any(sql.startswith(f'UPDATE "{Campaign._meta.db_table}"') for sql in statements), address
        _VISITS[key] = Visit(reply.status_code, reply.get("Location", ""), html, len(statements))
    return _VISITS[key]


def rightful(world, address):
    """The GM, or the player where a page is closed to the GM, and what they see."""
    person = world.cast.gm if visit(world.cast.gm, address).status == 200 else world.cast.player
    return person, visit(person, address)


def by_route(world):
    """{route: [address in each state]}"""
    found = {}
    for (route, *_), address in world.pages().items():
        found.setdefault(route, []).append(address)
    return found
