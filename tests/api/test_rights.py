"""Every route of the API against every role, and with another campaign's ids."""

import pytest

from tests import play
from tests.api.routes import api_routes
from tests.cast import Cast
from tests.core.clients import Bot
from tests.scenes import rolled_back
from tests.site.reading import ONLY
from tests.site.rights import GM, MEMBERS, OWNER, OWNER_AND_GM, PLAYERS, ROLES, WHO

pytestmark = pytest.mark.django_db

# A call with a page's name has that page's rights. These have no page of their name.
READERS = WHO | {"draft": OWNER_AND_GM, "invitations": GM}
READERS |= dict.fromkeys(("forces", "one_contract", "waiting", "requests", "campaign_designs", "write_ups"), MEMBERS)
READERS |= dict.fromkeys(("awards", "purchases", "battles", "firefights", "firefight_lines", "announcements"), MEMBERS)
READERS |= dict.fromkeys(("lances", "packing", "pictures", "worlds", "in_game_date"), MEMBERS)
# In no campaign: any token will do. test_forms.py tries those that write.
ANYONE = {"campaigns", "designs", "campaign_new", "campaign_import", "join", "claim"}


def sent_by_hand(world):
    """For the calls that are no form's twin: who may send them, and a body that is sound."""
    ours = str(world.parties["bidding"].pk)
    return {
        "force_convert": (OWNER_AND_GM, {"amount": 100, "source": "wp", "target": "sp"}),
        "force_payments": (OWNER_AND_GM, {"to": ours, "amount": 1, "reason": "A wager"}),
        "entry_undo": (GM, {}),
        "contracts": (PLAYERS, {"size": "small", "forces": []}),
        "nights": (GM, {"title": "Raid", "starts_at": "2031-03-07T19:00:00-06:00", "place": "The shop"}),
        "bids": (OWNER, {"force": ours, "amount": 5}),
        "passes": (OWNER, {"force": ours}),
        "notifications": (MEMBERS, {"mail": False}),
        "tracker": (OWNER_AND_GM, {"do": "turn_limit", "turns": 17}),
        "game": (OWNER_AND_GM, {"do": "turn_limit", "turns": 17}),
        "firefight": (OWNER_AND_GM, {"do": "end"}),
        "firefight_soldier": (OWNER_AND_GM, {"do": "stance", "stance": "prone"}),
    }


@pytest.fixture
def bots(world):
    return {role: Bot(getattr(world.cast, role)) for role in (*ROLES, "stranger")}


def campaigns_routes():
    return [route for route in api_routes() if route.page not in ANYONE or "campaign_id" in route.pattern]


def post(bot, address, body):
    with rolled_back():
        return bot.post(address, body)


def test_each_read_and_each_form_answers_the_roles_that_the_table_names(world, bots):
    counter, carried_out = play.fresh(world.cast.campaign).counter, 0
    for route in (route for route in campaigns_routes() if route.reads):
        allowed = READERS[route.page]
        rightful = bots["player" if "player" in allowed else "gm"]
        tried = ((address, rightful.get(address)) for address in route.addresses(world))
        address, seen = next(((address, reply) for address, reply in tried if reply.status_code == 200), (None, None))
        assert address, route.name
        form = route.command and route.writes
        for role in (role for role in ROLES if bots[role] is not rightful):
            # A twin's POST begins with its GET, so one try covers both.
            reply = bots[role].post(address, {}) if form and role not in allowed else bots[role].get(address)
            assert reply.status_code in ({200, 409} if role in allowed else {403}), (route.name, role)
        if not form:
            continue
        # A spectator has a calendar of their own, which is no part of the campaign.
        if "spectator" in allowed and route.page != "calendar_revoke":
            assert bots["spectator"].post(address, {}).status_code in (400, 403), route.name
        if (bill := seen.json()["preview"]) and route.page not in ("report", "undo"):
            reply = post(rightful, f"{address}?price={bill['price']}", {})
            assert reply.status_code == 200, (route.name, reply.text)
            carried_out += 1
    assert ONLY or carried_out >= 30
    assert play.fresh(world.cast.campaign).counter == counter


def test_each_other_write_takes_the_roles_that_the_table_names(world, bots):
    table = sent_by_hand(world)
    for route in (route for route in campaigns_routes() if route.writes and not route.command):
        allowed, body = table[route.page]
        # The first state in which it can be done, or where others' entries stand in the way.
        done = {200, 409} if route.page == "entry_undo" else {200}
        rightful = bots["player" if "player" in allowed else "gm"]
        address = next((a for a in route.addresses(world) if post(rightful, a, body).status_code in done), None)
        assert address, route.name
        statuses = {role: post(bots[role], address, body).status_code for role in ROLES}
        assert {role for role in ROLES if statuses[role] in done} == allowed, (route.name, statuses)
        assert {statuses[role] for role in MEMBERS - allowed} <= {403}, (route.name, statuses)


def test_without_a_token_a_place_or_the_right_campaign_there_is_nothing(world, bots, client):
    other, by_hand = Cast(prefix="other-"), sent_by_hand(world)
    outsider, within = Bot(other.gm), campaigns_routes()
    for route in api_routes():
        ids = route.fillings(world)[0]
        address, body = route.address(world.cast.campaign, ids), by_hand.get(route.page, (None, {}))[1]
        assert client.generic("POST" if route.writes else "GET", f"/api/v1/{address}").status_code == 401, route.name
        if route not in within:
            continue
        tries = [(bots["stranger"], address)]
        # The site's designs and tables belong to every campaign.
        if ids and route.page not in ("design_figures", "table_filing"):
            tries.append((outsider, route.address(other.campaign, ids)))
        for bot, where in tries:
            assert not route.reads or (route.command and route.writes) or bot.get(where).status_code == 404, (
                route.name,
                where,
            )
            assert not route.writes or bot.post(where, body).status_code == 404, (route.name, where)
