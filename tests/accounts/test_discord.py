"""Against a stand-in for Discord on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from allauth.socialaccount.models import SocialAccount, SocialToken
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from django.test import Client
from playwright.sync_api import expect

from accounts.models import User
from campaigns.core.models import Invitation
from tests.accounts.people import signed_in, who
from tests.axe import violations
from tests.site.table import SCREENSHOTS
from warchest import __version__
from warchest.environment import BadSetting, discord_apps

pytestmark = pytest.mark.django_db


class StandIn(BaseHTTPRequestHandler):
    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def hangs(self):
        self.server.agents.add(self.headers["User-Agent"])
        # The read ends when the caller gives up.
        return self.path == self.server.hangs_at and not self.rfile.read()

    def do_GET(self):
        if self.path.startswith("/authorize"):
            asked = dict(parse_qsl(urlsplit(self.path).query))
            self.answer(
                302, {}, Location=f"{asked['redirect_uri']}?{urlencode({'code': 'good', 'state': asked['state']})}"
            )
        elif self.hangs():
            return
        elif self.headers["Authorization"] == "Bearer granted" and self.server.profile:
            self.answer(200, self.server.profile)
        else:
            self.answer(401, {"message": "401: Unauthorized"})

    def do_POST(self):
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if self.hangs():
            return
        if (sent["client_id"], sent["client_secret"], sent["code"]) == ("3025", "hush", "good"):
            self.answer(200, {"access_token": "granted"})
        else:
            self.answer(400, {"error": "invalid_grant"})

    def log_message(self, *arguments):
        pass


@pytest.fixture
def discord(settings, monkeypatch):
    settings.DISCORD_SIGN_IN = True
    provider = settings.SOCIALACCOUNT_PROVIDERS["discord"] | {"APPS": discord_apps("3025", "hush")}
    settings.SOCIALACCOUNT_PROVIDERS = {"discord": provider}
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.url, server.profile = f"http://127.0.0.1:{server.server_port}", {"id": "77", "username": "yenlowang"}
        server.agents, server.hangs_at = set(), None
        for name in ("authorize", "access_token", "profile"):
            monkeypatch.setattr(DiscordOAuth2Adapter, f"{name}_url", f"{server.url}/{name}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def visit_discord(client, answer=(("code", "good"),), **fields):
    asked = dict(parse_qsl(urlsplit(client.post("/accounts/discord/", fields).url).query))
    assert (asked["scope"], asked["redirect_uri"]) == ("identify", "http://testserver/accounts/discord/callback/")
    return client.get("/accounts/discord/callback/", {"state": asked["state"], **dict(answer)}, follow=True)


def sign_up(client, name="Allard", **fields):
    visit_discord(client, **fields)
    return client.post("/accounts/discord/signup/", {"username": name})


def test_a_site_without_it_has_no_trace_of_it(client):
    page = client.get("/accounts/login/")
    assert "discord" not in (page.text + page["Content-Security-Policy"]).lower()
    assert {client.post(f"/accounts/discord/{path}").status_code for path in ("", "callback/", "signup/")} == {404}


@pytest.mark.parametrize("pair", [("3025", ""), ("", "hush"), ("hush", "3025")])
def test_half_a_setting_is_refused(pair):
    with pytest.raises(BadSetting, match="needs both"):
        discord_apps(*pair)


def test_a_newcomer_chooses_a_name_and_comes_back(client, discord):
    assert sign_up(client, next="/rules/").url == "/rules/"
    visit_discord(again := Client())
    assert (who(client), who(again), User.objects.get().has_usable_password()) == ("Allard", "Allard", False)
    assert not SocialToken.objects.exists()
    assert discord.agents == {f"DiscordBot (http://testserver/, {__version__})"}


def test_the_same_name_or_address_opens_nobodys_account(client, discord, kai):
    discord.profile |= {"username": "kai", "email": kai.email, "verified": True}
    assert "That username is taken" in sign_up(client, "KAI").text
    assert "no spaces" in client.post("/accounts/discord/signup/", {"username": "a b"}).text
    assert who(client) is None


def test_two_tabs_make_one_account(client, discord):
    visit_discord(client)
    sign_up(Client())
    assert client.post("/accounts/discord/signup/", {"username": "Twin"}).url == "/accounts/login/"
    assert User.objects.count() == 1


def test_a_user_connects_and_disconnects(discord, kai, owner):
    client = signed_in(kai)
    assert "Signs you in as yenlowang" in visit_discord(client, process="connect").text
    assert "signs in someone else" in visit_discord(signed_in(owner), process="connect").text
    visit_discord(phone := Client())
    assert who(phone) == "kai"
    client.post("/accounts/discord/disconnect/")
    assert "Choose your name" in visit_discord(Client()).text


def test_with_no_password_one_cannot_disconnect_but_can_close(client, discord):
    sign_up(client)
    assert "Set a password first" in client.post("/accounts/discord/disconnect/", follow=True).text
    client.post("/accounts/close/")
    assert (User.objects.get().is_active, SocialAccount.objects.count()) == (False, 0)


@pytest.mark.parametrize("answer", [{"error": "access_denied"}, {"code": "bad"}, {"code": "good", "state": "x"}, {}])
def test_a_failure_leads_back_to_the_sign_in_page(client, discord, answer):
    assert "Discord did not sign you in" in visit_discord(client, answer).text
    assert who(client) is None


def test_so_does_a_refused_profile(client, discord):
    discord.profile = None
    assert "Discord did not sign you in" in visit_discord(client).text


@pytest.mark.parametrize("step", ["/access_token", "/profile"])
def test_so_does_a_discord_that_hangs(client, discord, settings, step):
    discord.hangs_at, settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = step, 0.3
    assert "Discord did not sign you in" in visit_discord(client).text
    assert who(client) is None


def test_discord_is_no_way_round_an_invitation(client, discord, cast, settings):
    settings.OPEN_SIGN_UP = False
    assert "By invitation only" in visit_discord(client).text
    assert client.post("/accounts/discord/signup/", {"username": "Allard"}).url == "/accounts/login/"
    Invitation.objects.bulk_create([Invitation(campaign=cast.campaign, token="come-in", role="player")])
    assert sign_up(client, next="/join/come-in/").url == "/join/come-in/"


def test_a_browser_may_follow_the_button(page, live_server, discord):
    page.set_viewport_size({"width": 390, "height": 800})

    def inspect(heading):
        expect(page.locator("h1")).to_have_text(heading, timeout=30_000)
        assert violations(page) == ""
        if SCREENSHOTS:
            page.screenshot(path=Path(SCREENSHOTS) / f"discord-{heading.split()[0]}.png", full_page=True)

    page.goto(f"{live_server.url}/accounts/login/?next=/accounts/")
    inspect("Sign in")
    page.get_by_role("button", name="Continue with Discord").click()
    inspect("Choose your name")
    page.get_by_role("button", name="Sign up").click()
    inspect("yenlowang")
