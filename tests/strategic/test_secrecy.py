"""Two campaigns that differ only in one side's secrets look exactly the same to everybody else, on every route."""

import re
from functools import cache, partial
from itertools import product

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.battles.models import Battle, Deployment
from campaigns.core.models import Entry
from campaigns.roster.models import Unit
from campaigns.strategic import actions, gm_actions
from campaigns.strategic.models import Encounter
from rules.strategic.costs import Role
from rules.strategic.state import Site
from tests.api.routes import api_routes
from tests.contracts.sealed import plain
from tests.core.clients import Bot
from tests.scenes import rolled_back
from tests.site.reading import PageReader, campaign_routes, html_of
from tests.strategic.war import LANCE, War

ARMY = ("Locust LCT-1V", "Hunchback HBK-4G", "Marauder MAD-3R", "Atlas AS7-D", "Wasp WSP-1A")
# They differ in the units bought, in what is left to spend, in which units are ready, and in how many go where.
SECRETS = (
    {
        "list": ARMY,
        "orders": ("alpha main", "alpha rear", "bravo scout", "charlie main", "second_base main"),
        "commit": {1: Role.RAID, 2: Role.MAIN_BODY},
        "recall": [2, 3, 4],
    },
    {"list": ARMY[:1], "orders": ("alpha main", "inactive", "inactive", "reserve"), "commit": {}, "recall": []},
)
MOMENTS = ("muster", "orders", "commit", "fight", "alarm", "void")


class Table:
    """A game at each moment. The player has the secrets; the other side is played by a GM."""

    def __init__(self, cast):
        self.cast, self.enemy = cast, cast.admit("referee", "gm")
        for person in (self.enemy, cast.gm, cast.player):
            # Signed in before anything that is rolled back.
            person.client.get("/")
        self.wars = {moment: War(cast, (cast.player, self.enemy), hours=24) for moment in MOMENTS}
        for moment in MOMENTS[1:]:
            self.wars[moment].begin(ARMY, LANCE[:1])
        alarm = self.wars["alarm"]
        alarm.orders(0, "reserve", "alpha rear"), alarm.orders(1, "first_base main")
        alarm.play_out()
        self.plain = partial(plain, known={str(pk) for pk in Unit.objects.values_list("pk", flat=True)})

    def seal(self, secret):
        wars = self.wars
        self.entries = [wars["muster"].muster(0, secret["list"])]
        for moment in ("commit", "fight", "void", "orders"):
            entry = wars[moment].orders(0, *secret["orders"])
        for moment in ("commit", "fight"):
            wars[moment].orders(1, "alpha main")
            wars[moment].do(1, actions.go_to, site=Site.ALPHA)

        self.entries += [entry, wars["commit"].do(0, actions.commit, roles=secret["commit"])]
        wars["fight"].commit()
        self.entries += [Entry.objects.first(), wars["alarm"].do(0, actions.reinforce, keys=secret["recall"])]
        gm_actions.void_game(self.cast.gm.call(), game=wars["void"].row, reason="Snowed in")

    def ids(self, parameters):
        """Every way to fill a route. None if it takes an id of another feature's, which holds nothing of a game."""
        force = self.wars["fight"].forces[0]
        hidden = Unit.objects.select_related("crew").get(force=force, name=ARMY[2])
        rows = {
            "campaign": [self.cast.campaign],
            "strategic_game": list(self.wars.values()),
            "encounter": Encounter.objects.all(),
            "battle": Battle.objects.all(),
            "deployment": Deployment.objects.all()[:1],
            "force": [force],
            "unit": [hidden],
            "crew": [hidden.crew],
            "entry": self.entries,
            "member": [self.cast.player.member],
        }
        kinds = [name.removesuffix("_id") for name in parameters]
        return list(product(*([row.pk for row in rows[kind]] for kind in kinds))) if set(kinds) <= set(rows) else []

    def addresses(self):
        pages, calls, filled = {("front", 0): "/"}, {}, cache(self.ids)
        for name, parameters in campaign_routes():
            assert filled(parameters) or "strategic" not in name, f"nothing to read {name} with"
            for n, ids in enumerate(filled(parameters)):
                pages[name, n] = reverse(name, args=[self.cast.campaign.pk, *ids])
        # A twin answers from its page's own view, so only those of games are read a second time.
        for route in (route for route in api_routes() if not route.command or "strategic" in route.pattern):
            for n, ids in enumerate(filled(route.parameters) if route.reads else ()):
                calls[route.pattern, n] = route.address(self.cast.campaign, ids)
        pages |= {("force", moment): war.forces[0].path for moment, war in self.wars.items()}
        return pages, calls

    def read(self, person, pages, calls, *, forms):
        """With `forms`, each form about a game, a battle or an entry is also previewed, and sent with a wrong price."""
        client, seen = person.client, {}
        for key, address in pages.items():
            seen["get", *key] = self.plain(reply := client.get(address))
            if forms and re.search("/(strategic|battles|journal)/.*-", address) and "data-form" in html_of(reply):
                form = PageReader(reply.text).values | {
                    "shown": "wrong",
                    "reason": "Why",
                    "overruling": "Why",
                    "side": 0,
                }
                with rolled_back():
                    preview = client.post(address, {**form, "preview": "1"}, headers={"hx-request": "true"})
                    seen["preview", *key], seen["post", *key] = map(self.plain, (preview, client.post(address, form)))
                client.cookies.pop("messages", None)
        bot = Bot(person)
        return seen | {("get", *key): self.plain(bot.get(address)) for key, address in calls.items()}

    def readings(self, secret):
        with rolled_back():
            self.seal(secret)
            pages, calls = self.addresses()
            games = {key: page for key, page in pages.items() if key[0] in ("strategic_game", "strategic_replay")}
            return (
                self.read(self.enemy, pages, calls, forms=True),
                # An onlooker's rights are a part of the playing GM's, but for having no side.
                self.read(self.cast.gm, games, {}, forms=False),
                self.read(
                    self.cast.player,
                    {k: page for k, page in games.items() if k[0] == "strategic_game"},
                    {},
                    forms=False,
                ),
            )


@pytest.fixture
def table(game, monkeypatch):
    table, moment = Table(game), timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: moment)
    return table


def test_orders_balances_unit_states_and_counts_show_nowhere_before_they_are_due(table):
    (*others, own), (*same_others, other_own) = map(table.readings, SECRETS)
    assert '"strategicgame":[\n{' in others[0]["get", "campaigns/<uuid:campaign_id>/export/", 0]
    for first, second in zip(others, same_others, strict=True):
        assert first.keys() == second.keys()
        for key, text in first.items():
            assert not text.startswith("5"), key
            assert text.splitlines() == second[key].splitlines(), key
    assert {("post", "strategic_move"), ("post", "strategic_pass"), ("post", "report")} <= {k[:2] for k in others[0]}
    # The same reading tells the two apart, for the one who may know.
    assert [own[key] != other_own[key] for key in own] == [True] * len(MOMENTS)
