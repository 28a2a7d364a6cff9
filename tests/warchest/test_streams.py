"""Pushed updates, from a real server."""

import socket
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from tests.warchest.listeners import CAST, Person
from tests.warchest.processes import finish, workers_of
from warchest.environment import THREADS


@pytest.fixture(scope="module")
def club(started_site):
    """Two servers on one database, with the GM on the first and the player on the second."""
    site = started_site()
    with site.serving("--workers", "1") as first, site.serving("--workers", "1") as second:
        path, member, gm, player = site.do("shell", "-v", "0", "-c", CAST).split()
        people = {"gm": Person(first.url, gm), "player": Person(second.url, player)}
        yield SimpleNamespace(site=site, first=first, second=second, path=path, member=member, session=gm, **people)


def invite(club):
    club.gm.post(f"{club.path}invitations/new/", role="player")


def test_a_change_through_one_server_reaches_many_tabs_on_another_and_they_hold_no_thread(club):
    with ExitStack() as stack:
        tabs = [stack.enter_context(club.player.listening(club.path)) for _ in range(60)]
        invite(club)
        assert all(first + 1 in counters for first, counters in tabs)
        (worker,) = workers_of(club.second)
        assert len(list(Path(f"/proc/{worker}/task").iterdir())) < THREADS + 20


def test_only_a_member_may_listen(club):
    assert httpx.get(f"{club.first.url}{club.path}stream/", trust_env=False).status_code == 302
    assert club.gm.client.get(f"/campaigns/{club.member}/stream/").status_code == 404


def test_an_unescaped_query_is_read_and_half_a_form_is_not(club):
    def send(request):
        with socket.create_connection(("127.0.0.1", httpx.URL(club.first.url).port)) as wire:
            wire.sendall(request.encode())
            return wire.recv(12) if request.startswith("GET") else None

    counter = club.gm.client.get(f"{club.path}pulse/").json()["counter"]
    club.gm.client.get(f"{club.path}invitations/new/")
    token = club.gm.client.cookies["csrftoken"]
    head = f"HTTP/1.1\r\nHost: localhost\r\nCookie: sessionid={club.session}; csrftoken={token}\r\n"
    form = "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 500\r\n"
    send(f"POST {club.path}invitations/new/ {head}{form}\r\ncsrfmiddlewaretoken={token}&role=player")
    assert send(f"GET {club.path}search/?q=é {head}\r\n") in (b"HTTP/1.1 200", b"HTTP/1.1 400")
    invite(club)
    assert club.gm.client.get(f"{club.path}pulse/").json()["counter"] == counter + 1


def test_a_page_is_told_without_polling_and_polls_when_the_stream_is_blocked(club, new_context):
    context = new_context(base_url=club.second.url)
    context.add_cookies([{"name": "sessionid", "value": club.session, "url": club.second.url}])
    told, deaf = context.new_page(), context.new_page()
    deaf.route("**/stream/", lambda route: route.fulfill(status=502))
    for page in (told, deaf):
        page.goto(f"{club.path}journal/")
    told.wait_for_function("() => changes.pushed")
    counter = int(told.locator("#page").get_attribute("data-counter"))
    invite(club)
    for page in (told, deaf):
        expect(page.locator("#page")).to_have_attribute("data-counter", str(counter + 1))
    asked = []
    told.on("request", lambda request: asked.append(request.url))
    for _ in range(3):
        deaf.wait_for_event("request", lambda request: request.url.endswith("/pulse/"))
    # Once, at most, when the notices are brought up to date.
    assert len(asked) <= 1


def test_a_page_drawn_ahead_of_its_notices_asks_for_them_though_its_stream_is_quiet(club, new_context):
    context = new_context(base_url=club.second.url)
    context.add_cookies([{"name": "sessionid", "value": club.session, "url": club.second.url}])
    page, path = context.new_page(), f"{club.path}journal/"
    drawn = club.gm.client.get(path).text.replace(" data-pulse=", " data-unnoticed data-pulse=")
    page.route(f"**{path}", lambda route: route.fulfill(body=drawn, content_type="text/html"))
    with page.expect_request(f"**{club.path}pulse/"):
        page.goto(path)
    page.wait_for_function("() => changes.pushed")


def test_a_removed_members_stream_ends_and_a_stopping_server_ends_the_rest(club):
    stays = Person(club.second.url, club.session)
    with club.player.listening(club.path) as (first, removed), stays.listening(club.path) as (_, counters):
        club.gm.post(f"{club.path}people/{club.member}/remove/")
        assert set(removed) <= {first}
        assert first + 1 in counters
        club.second.terminate()
        # A stream that was cut off, and not ended, would raise.
        assert set(counters) <= {first + 1}
    assert finish(club.second) == (0, "", "")
