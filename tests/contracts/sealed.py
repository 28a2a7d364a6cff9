"""A table of contracts with marked secrets, and a reading of every route around them."""

import re
from collections import Counter
from functools import partial
from itertools import product

from django.test import Client
from django.urls import reverse

from campaigns.battles.models import Battle, Deployment
from campaigns.contracts.gm_actions import void_contract
from campaigns.core.force_actions import seat_player
from campaigns.core.models import Approval, Invitation
from campaigns.market.models import Search
from campaigns.market.searches import ask_for_unit
from campaigns.roster.models import Unit
from campaigns.roster.wishes import Wish
from tests import play
from tests.api.routes import api_routes
from tests.contracts.deal import Deal, company
from tests.core.clients import Bot
from tests.scenes import rolled_back
from tests.site.reading import PageReader, campaign_routes, html_of, text_of

SECRETS = (
    {"bid": 4_321_987, "unit": "Marauder", "borrowed": ["Griffin IIC"], "weapon": "guns", "hex": "Q7351"},
    {"bid": 17, "unit": "Griffin", "borrowed": [], "weapon": "", "hex": "0101"},
)
STAGES = ("bidding", "tie", "lists", "clauses", "battle", "void")
MARKS = re.compile(r"4,?321,?987\b|Griffin IIC|four light machine guns|Q7351")
# These name every design, and so the borrowed one.
CATALOGUE = ("designs", "designs/", "campaigns/<uuid:campaign_id>/designs/", "design_suggestions", "tables")
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
RANDOM = re.compile(
    r"\b([0-9a-f]{32}|[0-9a-zA-Z]{64})\b"  # Idempotency keys, CSRF tokens and the salted seals.
    r'|(?<=W3CDTF">)[^<]+'  # The time that a workbook was made.
    r'|(?<=[".])[0-9a-f]{12}(?=\.)'  # The ids in a page's stamp.
    r'|(?<=data-hash=")\w+'  # A digest of the HTML that follows it, with its ids.
)


def plain(reply, known):
    """An answer as text, without what differs by chance: every id but the `known` ones, and keys."""
    text = f"{reply.status_code} {reply.get('Location', '')} {text_of(reply)}"
    return RANDOM.sub("…", UUID.sub(lambda found: found[0] if found[0] in known else "…", text))


class Table:
    """A contract at each stage, in which the player is about to seal something that the rival has yet to."""

    def __init__(self, cast):
        self.cast, self.deals = cast, {}
        self.playing_gm = cast.admit("referee", "gm")
        units = ("Marauder MAD-3R", "Griffin GRF-1N")
        for stage in STAGES:
            rival, owner = (company(cast, who, f"{who.user} {stage}", units) for who in (cast.rival, cast.player))
            seat_player(cast.gm.call(), force=rival.force, member=self.playing_gm.member)
            self.deals[stage] = deal = Deal(cast, rival, owner)
            if stage == "tie":
                deal.bid(rival, 1000), deal.bid(owner, 1000)
            else:
                deal.reach("clauses" if stage in ("battle", "void") else stage)
        lender, self.listing = self.deals["lists"].companies
        self.deals["lists"].lend(self.listing, lender)
        play.fund(cast, self.listing.force, **({"cbills": 9_000_000} if cast.campaign.fortune else {"wp": 900}))
        ask_for_unit(cast.player.call(), force=self.listing.force, wish=Wish("mech", "light"))
        self.track = play.track(cast)
        self.plain = partial(plain, known={str(pk) for pk in Unit.objects.values_list("pk", flat=True)})

    def seal(self, secret):
        spent = {"weapons_emplacement" if secret["weapon"] else "recon": 1, "minefields": 1}
        clauses = {"spent": spent, "hexes": {"minefields": secret["hex"]}, "weapon": secret["weapon"]}
        entries = []
        for stage, deal in self.deals.items():
            rival, owner = deal.companies
            if stage in ("bidding", "tie"):
                entries.append(deal.bid(owner, secret["bid"]))
            elif stage == "lists":
                entries.append(deal.field(owner, secret["unit"], borrowed=secret["borrowed"]))
            elif stage == "battle":
                deal.sign(owner, {"minefields": 1}, hexes=clauses["hexes"])
                entries.append(deal.sign(rival))
            else:
                entries.append(deal.sign(owner, **clauses))
        void_contract(self.cast.gm.call(), contract=self.deals["void"].contract, reason="Snowed in")
        self.entries = entries

    def ids(self, parameters):
        """Every way to fill a route, or None if it takes a kind of id that only another feature has."""
        if list(parameters) == ["contract_id", "force_id"]:
            return [(deal.pk, who.force.pk) for deal in self.deals.values() for who in deal.companies]
        deployments = Deployment.objects.order_by("unit__force__name", "unit_name")
        if list(parameters) == ["battle_id", "unit_id"]:
            return list(deployments.values_list("battle", "unit"))
        unit = self.listing.unit(SECRETS[0]["unit"])
        rows = {
            "campaign": [self.cast.campaign],
            "force": [self.listing.force],
            "contract": list(self.deals.values()),
            "entry": self.entries,
            "unit": [unit],
            "crew": [unit.crew],
            "battle": Battle.objects.all(),
            "deployment": deployments,
            "member": [self.cast.player.member],
            "invitation": Invitation.objects.order_by("created_at")[:1],
            "approval": Approval.objects.filter(status="waiting"),
            "search": Search.objects.all(),
            "design": [play.design(self.cast, "Marauder MAD-3R")],
            "track": [self.track],
            "skipped": [self.track],
        }
        kinds = [name.removesuffix("_id") for name in parameters]
        return list(product(*([row.pk for row in rows[kind]] for kind in kinds))) if set(kinds) <= set(rows) else None

    def addresses(self, fill=None):
        """Pages and API calls. `fill(route, parameters)` gives the ids, or None to leave a route out."""
        pages, calls = {("front", 0): "/"}, {}
        fill = fill or (lambda route, parameters: self.ids(parameters))
        for name, parameters in campaign_routes():
            filled = fill(name, parameters)
            assert filled != [], f"nothing to read {name} with"
            for n, ids in enumerate(filled or ()):
                pages[name, n] = reverse(name, args=[self.cast.campaign.pk, *ids])
        for route in api_routes():
            # A download is its page's, byte for byte.
            if "token" not in route.parameters and (route.writes or not route.command):
                for n, ids in enumerate(fill(route.page, route.parameters) or ()):
                    calls[route.pattern, n] = (route, route.address(self.cast.campaign, ids))
        return pages, calls

    def contract_pages(self):
        return {("contract", n): deal.contract.path for n, deal in enumerate(self.deals.values())}

    def read(self, person, pages, calls):
        """Each page, its form's preview, its form sent with the wrong price, and each call of the API.

        The playing GM does all of that. The others' rights are a part of the playing GM's, so they send only the
        forms of contracts and battles, and leave a route once it has been forbidden for both sides' forces. For the
        same reason they leave out the API's twins of the pages."""
        client, bot, seen, forbidden = Client(), Bot(person), {}, Counter()
        thorough = person is self.playing_gm
        client.force_login(person.user)
        for key, address in pages.items():
            if not thorough and forbidden[key[0]] == key[1] >= 2:
                forbidden[key[0]] += 1
                continue
            seen["get", *key] = self.plain(reply := client.get(address))
            forbidden[key[0]] += reply.status_code == 403
            if not thorough and not re.search("/(contracts|battles)/", address):
                continue
            if not (form := PageReader(reply.text).values if "data-form" in html_of(reply) else {}):
                continue
            form |= {"shown": "wrong", **({"amount": "2m"} if key[0] == "bid" else {})}
            with rolled_back():
                preview = client.post(address, {**form, "preview": "1"}, headers={"hx-request": "true"})
                seen["preview", *key], seen["post", *key] = self.plain(preview), self.plain(client.post(address, form))
            client.cookies.pop("messages", None)
        owner = self.deals["bidding"].companies[1].force
        for key, (route, address) in calls.items():
            if route.command and not thorough:
                continue
            seen["get", *key] = self.plain(bot.get(address))
            # A twin's GET has its preview, and its POST is the page's.
            if route.writes and not route.command:
                with rolled_back():
                    seen["post", *key] = self.plain(bot.post(address, {"force": str(owner.pk), "amount": 5}))
        return seen


def marks_in(seen):
    found = {key: set(MARKS.findall(text)) for key, text in seen.items()}
    found |= {key: marks - {"Griffin IIC"} for key, marks in found.items() if key[1] in CATALOGUE}
    return {key: marks for key, marks in found.items() if marks}
