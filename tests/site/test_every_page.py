"""What must hold on every page of a campaign, whatever state its subject is in."""

import re
from urllib.parse import urljoin

import pytest
from django.db import connection
from django.test import Client

from tests import play
from tests.cast import Cast
from tests.site.reading import ONLY, campaign_routes
from tests.site.rights import ROLES, WHO
from tests.site.survey import ROW_ID, STATEMENTS, by_route, rightful, visit
from tests.site.world import World

pytestmark = pytest.mark.django_db


def queries(world, pages):
    """As the GM sees each page, or the player where it is closed to the GM."""
    addresses = world.pages()
    visits = {page: rightful(world, addresses[page])[1] for page in pages}
    return {page: seen.queries for page, seen in visits.items() if seen.status == 200}


def test_no_query_count_grows_with_the_roster_or_the_history(world, monkeypatch, sample):
    # So that the larger world's undo is played through too, and not outlined.
    monkeypatch.setattr("campaigns.core.views.journal.MOST_LISTED", 10_000)
    counts, large = queries(world, world.pages()), World(3, prefix="large-")
    before = {page: counts[page] for page in sample(counts, lambda page: (page[0], counts[page]))}
    large.cast.sign_in()
    after = queries(large, before)
    assert {page: (before[page], after.get(page)) for page in before if before[page] != after.get(page)} == {}
    assert ONLY or before["pulse",] == 3
    shown = {page[0] for page in before}
    assert shown == {name for name, _ in campaign_routes()}


# Besides ids: other names of rows, and the catalogue, which all campaigns share.
NARROW = {"subject", "fight", "about", "token", "key", "table_key", "session_key", "cache_key", "kind"}


def reads_the_whole_site(step):
    if scanned := re.match(r"SCAN (campaigns_\w+|[A-Z]\d+)\b", step):
        return scanned[1] != "campaigns_design"
    column = re.match(r"SEARCH .*? \((\w+)", step)
    return column and (column[1] == "undone_by_id" or not (column[1].endswith("id") or column[1] in NARROW))


def test_no_page_gets_slower_with_other_campaigns_rows(world):
    """With no statistics, SQLite takes any index for a good one, even on a value that nearly every row has."""
    for address in world.pages().values():
        rightful(world, address)
    steps = {}
    with connection.cursor() as cursor:
        for sql, params in STATEMENTS.items():
            if connection.vendor == "sqlite" and sql.startswith("SELECT"):
                steps |= {step: sql for *_, step in cursor.execute(f"EXPLAIN QUERY PLAN {sql}", params).fetchall()}
    assert steps or connection.vendor != "sqlite"
    wide = [f"{step}: {sql}" for step, sql in steps.items() if reads_the_whole_site(step)]
    assert not wide, "\n".join(wide)


def shape(address):
    """Without its ids, or the values in its query."""
    return re.sub(r"=[^&]*", "", ROW_ID.sub("", address))


def ends_at(person, address):
    """The status after any redirects."""
    for _ in range(5):
        seen = visit(person, address)
        if not seen.location:
            break
        address = urljoin(address, seen.location).partition("#")[0]
    return seen.status


@pytest.mark.parametrize("who", ["gm", "player", "spectator"])
def test_every_link_leads_to_a_page_that_its_reader_may_open_and_looking_changes_nothing(world, who, sample):
    person, links, counter = getattr(world.cast, who), {}, play.fresh(world.cast.campaign).counter
    for address in world.pages().values():
        seen = visit(person, address)
        assert seen.status in (200, 302, 403), address
        if seen.status == 200:
            links |= {urljoin(address, link).partition("#")[0]: address for link in seen.read.links}
    own = [link for link in links if link.startswith("/") and "/designs/" not in link[:-1]]
    read = set(own) & set(world.pages().values())
    others = sample([link for link in own if link not in read], lambda link: (shape(links[link]), shape(link)), 2)
    assert {link: links[link] for link in (*read, *others) if ends_at(person, link) != 200} == {}
    assert play.fresh(world.cast.campaign).counter == counter


def test_each_page_opens_to_the_roles_that_the_table_names(world):
    found = {}
    for route, addresses in by_route(world).items():
        address = next(each for each in addresses if rightful(world, each)[1].status == 200)
        statuses = {role: visit(getattr(world.cast, role), address).status for role in ROLES}
        assert set(statuses.values()) <= {200, 302, 403}, route
        found[route] = {role for role, status in statuses.items() if status != 403}
    assert found == {route: WHO.get(route) for route in found}
    assert ONLY or set(WHO) == set(found)


def test_a_stranger_finds_nothing_and_a_visitor_is_asked_to_sign_in(world, sample):
    visitor = Client()
    for address in sample(world.pages().values(), shape):
        assert world.cast.stranger.client.get(address).status_code == 404, address
        assert world.cast.stranger.client.post(address).status_code == 404, address
        assert visitor.get(address).url.startswith("/accounts/login/?next="), address


def test_a_gm_cannot_reach_another_campaigns_rows_through_their_own(world):
    other = Cast(prefix="other-")
    for (route, *states), address in world.pages().items():
        if states and route != "design":
            crossed = address.replace(world.cast.campaign.path, other.campaign.path)
            assert other.gm.client.post(crossed).status_code == 404, address


@pytest.mark.parametrize("who", ["rival", "spectator"])
def test_nobody_acts_for_a_force_that_is_not_theirs(world, who):
    """They send each form just as its rightful user's page draws it."""
    client, counter = getattr(world.cast, who).client, play.fresh(world.cast.campaign).counter
    for address in world.pages().values():
        client.post(address, rightful(world, address)[1].read.values)
        assert play.fresh(world.cast.campaign).counter == counter, address
