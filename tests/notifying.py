"""A stand-in for Discord on loopback, and a clock that drives the courier."""

import json
import threading
from datetime import timedelta
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from accounts.models import User
from campaigns.core import discord
from campaigns.core.models import Letter
from campaigns.core.notice_actions import connect_discord
from campaigns.home.courier import make_round

TOKEN = "t0ken-" * 10
ADDRESS = f"https://discord.com/api/webhooks/123456789/{TOKEN}"
HANG = "hang"


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on, and has the courier make its round."""
    real, ahead = timezone.now, timedelta()

    def later(**time):
        nonlocal ahead
        ahead += timedelta(**time)
        make_round()

    monkeypatch.setattr(timezone, "now", lambda: real() + ahead)
    return later


def _read(content_type, body):
    """The message, with any upload as its `file`."""
    if content_type == "application/json":
        return json.loads(body)
    form = message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body)
    parts = {part.get_param("name", header="Content-Disposition"): part for part in form.get_payload()}
    message, file = (parts[name].get_payload(decode=True) for name in ("payload_json", "files[0]"))
    return json.loads(message) | {"file": file}


@pytest.fixture
def channel(monkeypatch):
    """Keeps what is posted, and gives the `replies` in turn."""

    class Channel(BaseHTTPRequestHandler):
        posted, replies = [], []

        def do_POST(self):
            sent = _read(self.headers["Content-Type"], self.rfile.read(int(self.headers["Content-Length"])))
            self.posted.append({"path": self.path, "agent": self.headers["User-Agent"], **sent})
            if (reply := self.replies.pop(0) if self.replies else (200, {}, '{"id": "1"}')) == HANG:
                # The read ends when the caller gives up.
                self.rfile.read()
                return
            status, headers, body = reply
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

        def do_GET(self):
            self.posted.append({"path": self.path})

        def log_message(self, *args):
            pass

    with HTTPServer(("127.0.0.1", 0), Channel) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(discord, "WEBHOOKS", f"http://127.0.0.1:{server.server_port}/")
        yield Channel
        server.shutdown()


@pytest.fixture
def connected(game, force, channel, later):
    make_round()
    connect_discord(game.gm.call(), address=ADDRESS, origin="https://club.example")
    later(seconds=5)
    assert "Warchest will post here" in channel.posted.pop()["content"]
    later(seconds=5)


@pytest.fixture
def mailing(game, force, settings):
    make_round()
    settings.SENDS_MAIL, settings.SITE_URL = True, "http://localhost"
    for user in User.objects.all():
        User.objects.filter(pk=user.pk).update(email=f"{user.username}@example.org")


@pytest.fixture
def heard(channel, later):
    """Lets the outbox run dry, and gives the text of what the channel has got since it was last asked."""

    def heard(**time):
        later(**time)
        while Letter.objects.filter(status="waiting", attempts=0).exists():
            later(seconds=3)
        texts, channel.posted[:] = [post["content"] for post in channel.posted], []
        return texts

    return heard
