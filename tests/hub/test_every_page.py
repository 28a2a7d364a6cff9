"""What must hold on every page of a campaign, whatever state its subject is in."""

from urllib.parse import urljoin

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests import play
from tests.cast import Cast
from tests.hub.reading import ONLY, PageReader, campaign_routes, html_of
from tests.hub.world import World

pytestmark = pytest.mark.django_db


def queries(world, person):
    counts = {}
    person.client.get(world.cast.campaign.path)
    for page, address in world.pages().items():
        with CaptureQueriesContext(connection) as made:
            reply = person.client.get(address)
        counts[page] = (reply.status_code, len(made))
    return counts


def test_no_query_count_grows_with_the_roster_or_the_history(world):
    large, shown = World(3, prefix="large-"), set()
    for who in ("gm", "player"):
        before, after = (queries(each, getattr(each.cast, who)) for each in (world, large))
        assert {page: (before[page], after[page]) for page in before if before[page] != after[page]} == {}
        assert ONLY or before["pulse",] == (200, 3)
        shown |= {page[0] for page, (status, _) in before.items() if status == 200}
    assert shown == {name for name, _ in campaign_routes()}


@pytest.mark.parametrize("who", ["gm", "player", "spectator"])
def test_every_link_leads_to_a_page_that_its_reader_may_open(world, who):
    client, links = getattr(world.cast, who).client, {}
    for address in world.pages().values():
        reply = client.get(address)
        assert reply.status_code in (200, 302, 403), address
        if reply.status_code == 200:
            links |= {urljoin(address, link).partition("#")[0]: address for link in PageReader(html_of(reply)).links}
    own = (link for link in links if link.startswith("/") and "/designs/" not in link[:-1])
    assert {link: links[link] for link in own if client.get(link, follow=True).status_code != 200} == {}


def test_looking_changes_nothing(world):
    counter = play.fresh(world.cast.campaign).counter
    for address in world.pages().values():
        world.cast.gm.client.get(address)
    assert play.fresh(world.cast.campaign).counter == counter


def test_a_stranger_finds_nothing_and_a_visitor_is_asked_to_sign_in(world):
    for address in world.pages().values():
        assert world.cast.stranger.client.get(address).status_code == 404, address
        assert world.cast.stranger.client.post(address).status_code == 404, address
        assert Client().get(address).url.startswith("/accounts/login/?next="), address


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
        client.post(address, PageReader(html_of(world.reader_of(address).client.get(address))).values)
        assert play.fresh(world.cast.campaign).counter == counter, address
