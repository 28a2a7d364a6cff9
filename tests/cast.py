"""The fixed cast of the tests, and a campaign for them to play in."""

from dataclasses import dataclass
from functools import cached_property

from django.test import Client

from accounts.models import User
from campaigns.core.call import Call
from campaigns.core.campaign_actions import found_campaign
from campaigns.core.member_actions import accept_invitation, invite
from campaigns.core.models import Campaign, Invitation, Member
from tests.factories import UserFactory


class LoadedDice:
    """Shows these faces in turn, and then threes."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, count, sides):
        return tuple(self.faces.pop(0) if self.faces else 3 for _ in range(count))


@dataclass
class Person:
    user: User
    campaign: Campaign

    def call(self, *faces, **options):
        """`action(person.call(), ...)` acts as this person, with these dice."""
        return Call(Campaign.objects.get(pk=self.campaign.pk), self.user, dice=LoadedDice(*faces), **options)

    @property
    def member(self):
        return Member.objects.get(campaign=self.campaign, user=self.user)

    def __getstate__(self):
        """A copy signs in for itself."""
        return {name: value for name, value in vars(self).items() if name != "client"}

    @cached_property
    def client(self):
        client = Client()
        client.force_login(self.user)
        return client


class Cast:
    """`player` and `partner` share a force where a test has one; `rival` plays another."""

    def __init__(self, year=3067, prefix="", **settings):
        self.prefix = prefix
        user = UserFactory(username=f"{prefix}gm")
        self.campaign = Campaign(name="Test campaign", year=year, **settings)
        found_campaign(Call(self.campaign, user))
        self.gm = Person(user, self.campaign)
        self.player = self.admit("player", "player")
        self.partner = self.admit("partner", "player")
        self.rival = self.admit("rival", "player")
        self.spectator = self.admit("spectator", "spectator")
        self.stranger = Person(UserFactory(username=f"{prefix}stranger"), self.campaign)

    def sign_in(self):
        """Now, so that the sessions outlast any savepoint that is rolled back later."""
        for person in vars(self).values():
            if isinstance(person, Person):
                person.client.get("/")

    def admit(self, name, role, force=None):
        invitation = Invitation.objects.get(pk=invite(self.gm.call(), role=role, force=force).answer["id"])
        person = Person(UserFactory(username=self.prefix + name), self.campaign)
        accept_invitation(person.call(), invitation=invitation)
        return person
