"""Error answers, compression and the proxy."""

import gzip
import json
import logging
import re
import struct
from urllib.parse import urljoin

import pytest
from django.db import OperationalError, connection
from django.test import Client

from tests.accounts.people import make_user, signed_in

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.warchest.routes")]
GZIP = {"accept-encoding": "gzip"}


def database_down(*arguments):
    raise OperationalError("The database is away")


def test_a_call_without_its_last_slash_keeps_its_body(client):
    reply = client.post("/api/v1/rules/crew-skill", {"roll": 10}, content_type="application/json", follow=True)
    assert (reply.redirect_chain, reply.json()["gunnery"]) == ([("/api/v1/rules/crew-skill/", 308)], 3)


@pytest.mark.parametrize("path", ["/api/", "/api/v1/nothing/", "/api/v1/forces/not-an-id/convert/", "/api/%00/"])
def test_a_missing_call_is_json(path):
    reply = Client(enforce_csrf_checks=True).post(path)
    assert (reply.status_code, reply.json()) == (
        404,
        {"detail": "There is no such call. /api/v1/schema/ lists them all."},
    )


@pytest.mark.parametrize("path", ["/nothing/", "/join/a%00b/", "/static/nothing.css"])
def test_a_missing_page_is_ours(client, path):
    reply = client.get(path)
    assert reply.status_code == 404
    assert "<h1>Nothing here</h1>" in reply.text


def test_403_shows_its_reason_as_text(client):
    reply = client.get("/forbid/")
    assert reply.status_code == 403
    assert "Only a GM acts for &lt;b&gt;Ō&#x27;Brien&lt;/b&gt;." in reply.text


def test_a_stale_form_says_what_to_do():
    reply = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert reply.status_code == 403
    assert "reload the page" in reply.text


@pytest.mark.parametrize("fields", [{"login": "x" * 3_000_000}, {f"f{number}": "" for number in range(6001)}])
def test_too_much_is_400(client, fields):
    reply = client.post("/accounts/login/", fields)
    assert reply.status_code == 400
    assert "too much to send" in reply.text


def test_a_crash_is_logged_and_shows_no_details(caplog):
    client = Client(raise_request_exception=False)
    page, call = client.get("/crash/"), client.get("/api/crash/")
    assert (page.status_code, call.status_code, list(call.json())) == (500, 500, ["detail"])
    assert "<h1>The server failed</h1>" in page.text
    assert "Sign in" not in page.text, "It cannot know who asks."
    assert "reactor" not in page.text + call.text
    assert "RuntimeError: The reactor is breached" in caplog.text
    assert "stderr" in [handler.name for handler in logging.getLogger().handlers]


def test_the_error_page_and_health_need_no_database():
    client = signed_in(make_user("kai"))
    client.raise_request_exception = False
    assert client.get("/health/").json() == {"status": "ok"}
    with connection.execute_wrapper(database_down):
        assert client.get("/health/").status_code == 503
        page, call = client.get("/accounts/"), client.get("/api/private/", headers={"authorization": "Bearer wc_"})
    assert (page.status_code, call.status_code, call["Retry-After"]) == (503, 503, "10")
    assert "<h1>The books are out of reach</h1>" in page.text
    assert "same Idempotency-Key" in call.json()["detail"]


def test_pages_and_styles_are_compressed_and_revalidate(client, settings):
    assert b"<h1>Sign in</h1>" in gzip.decompress(client.get("/accounts/login/", headers=GZIP).content)
    style = client.get("/static/css/base.css", headers=GZIP)
    assert gzip.decompress(style.getvalue()) == (settings.ASSETS_DIR / "static/css/base.css").read_bytes()
    assert client.get("/static/css/base.css", headers={**GZIP, "if-none-match": style["ETag"]}).status_code == 304


def test_fonts_and_ranges_are_left_alone(client):
    assert client.get("/static/fonts/chakra-petch-600.woff2", headers=GZIP).getvalue()[:4] == b"wOF2"
    assert client.get("/static/css/base.css", headers={**GZIP, "range": "bytes=0-1"}).getvalue() == b"/*"


@pytest.mark.parametrize(
    ("address", "forwarded", "seen"),
    [
        ("", "192.0.2.1", "http 127.0.0.1"),
        ("https://example.org", "192.0.2.9, 192.0.2.1", "https 192.0.2.1"),
        ("https://example.org", "nonsense", "https 127.0.0.1"),
    ],
)
def test_a_proxy_is_believed_only_behind_https(client, settings, address, forwarded, seen):
    settings.SITE_URL = address
    assert client.get("/caller/", headers={"x-forwarded-for": forwarded}).text == seen


def test_the_site_can_be_added_to_a_home_screen(client, db):
    address = re.search(r'<link rel="manifest" href="([^"]+)"', client.get("/").text)[1]
    reply = client.get(address)
    manifest = json.loads(reply.getvalue())
    assert reply["Content-Type"].startswith("application/manifest+json")
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    pictures = [client.get(urljoin(address, icon["src"])).getvalue() for icon in manifest["icons"]]
    assert [struct.unpack(">II", png[16:24]) for png in pictures] == [(192, 192), (512, 512)]


@pytest.mark.postgres
def test_a_postgresql_with_no_room_is_not_healthy(client):
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL temp_file_limit = 0")
    reply = client.get("/health/")
    assert (reply.status_code, "disk may be full" in reply.text) == (503, True)
