"""Tabs that listen to a real server's streams."""

from contextlib import contextmanager

import httpx

# Makes a campaign with a GM and a player. It prints the path, the player's member id and both session keys.
CAST = """
from django.test import Client
from accounts.models import User
from campaigns.core import call, campaign_actions, member_actions, models
campaign, keys = models.Campaign(name="Live", year=3025), []
gm, player = (User.objects.create_user(name) for name in ("gm", "player"))
campaign_actions.found_campaign(call.Call(campaign, gm))
member_actions.invite(call.Call(campaign, gm), role="player")
member_actions.accept_invitation(call.Call(campaign, player), invitation=models.Invitation.objects.get())
for user in (gm, player):
    (client := Client()).force_login(user)
    keys.append(client.cookies["sessionid"].value)
print(campaign.path, models.Member.objects.get(user=player).pk, *keys)
"""


class Person:
    def __init__(self, url, session):
        self.client = httpx.Client(base_url=url, cookies={"sessionid": session}, trust_env=False, timeout=20)

    def post(self, path, **fields):
        self.client.get(path)
        reply = self.client.post(path, data={"csrfmiddlewaretoken": self.client.cookies["csrftoken"], **fields})
        assert reply.status_code == 302, reply.text

    @contextmanager
    def listening(self, path):
        """Yields the counters that the stream tells, once it has told the first."""
        with self.client.stream("GET", f"{path}stream/") as reply:
            assert (reply.status_code, reply.headers["content-type"]) == (200, "text/event-stream")
            lines = (line for line in reply.iter_lines() if line and not line.startswith(("event: ", "retry: ")))
            counters = (int(line.removeprefix("data: ")) for line in lines)
            yield next(counters), counters
