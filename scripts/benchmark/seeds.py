"""What the benchmark's sites hold. Each function runs in a process of its own, and prints JSON."""

import json
import sys
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import connection, transaction
from django.test import Client

from accounts.models import User
from campaigns.battles.actions import file_report
from campaigns.battles.deployment import deploy
from campaigns.battles.models import Battle
from campaigns.core.founding import start_campaign
from campaigns.core.member_actions import invite
from campaigns.core.models import Entry, Force, Invitation, Role
from campaigns.demo.campaign import FORCES, UNITS, Account, Demo
from campaigns.demo.tracker import track_battle
from campaigns.roster.purse import convert
from campaigns.tracker.models import Tap
from campaigns.tracks.authoring import open_track
from campaigns.tracks.buying import buy_track
from campaigns.tracks.models import Track
from warchest.site import prepare

PLAYERS_A_FORCE, FORCES_A_CAMPAIGN = 2, 4


def _session(user: User) -> str:
    (client := Client()).force_login(user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


class Club(Demo):
    def _account(self, name: str, role: str) -> Account:
        """With no password to hash."""
        self.accounts.append(Account(User.objects.create_user(self.prefix + name), "", role))
        return self.accounts[-1]

    def muster(self, forces: int, players: int) -> list[Force]:
        start_campaign(self.by(self.gm))
        invitation = Invitation.objects.get(pk=invite(self.by(self.gm), role=Role.PLAYER).answer["id"])
        built = [
            self._build(name, faction, tuple(f"{faction}{place}" for place in range(players)), invitation)
            for name, faction, _ in FORCES[:forces]
        ]
        for force in built:
            self._top_up(force, 5000)
        return built

    def filed_report(self, force: Force) -> str:
        track = Track.objects.filter(campaign=self.campaign, share_percent=100, opening=False)[0]
        player = self.players[force][0]
        open_track(self.by(self.gm), force=force, track=track)
        battle = Battle.objects.get(pk=buy_track(self.by(player), force=force, track=track).answer["battle"])
        deploy(self.by(player), battle=battle, units=self._roster(force).ready)
        assert battle.deployments.count() == UNITS == 12
        file_report(self.by(player), battle=battle, report=self._report(battle))
        return battle.url("report")


class CrowdClub(Club):
    def _account(self, name: str, role: str) -> Account:
        """Several processes may be founding clubs at once."""
        return super()._account(f"{uuid4().hex[:10]}-{name}", role)

    def _name_callsigns(self, force: Force) -> None:
        """The crowd does without."""


@transaction.atomic
def _demo(scale: int) -> dict[str, Any]:
    (demo := Club(scale)).play()
    fighter = list(demo.players.values())[4][0]
    strategist = list(demo.players.values())[3][0]
    seeded = {"home": demo.campaign.path, "sessions": [_session(user) for user in (demo.gm, fighter, strategist)]}
    seeded["tracker"] = Battle.objects.filter(force=list(demo.players)[4]).latest("created_at").url("tracker")
    if scale > 1:
        return seeded
    club = Club(1)
    reports = [club.filed_report(force) for force in club.muster(len(FORCES), 1)]
    return {**seeded, "reports": reports, "reports_session": _session(club.gm)}


@transaction.atomic
def _table() -> dict[str, Any]:
    """One battle on record sheets, and nothing else."""
    (force,) = (club := Club(0)).muster(1, 1)
    player, battle = club.players[force][0], club._go_to_battle(force)
    track_battle(club.by, player, battle)
    return {"tracker": battle.url("tracker"), "sessions": [_session(club.gm), _session(player)]}


def _taps() -> int:
    return Tap.objects.count()


def _crowd(campaigns: int) -> list[dict[str, str]]:
    players = []
    for number in range(campaigns):
        with transaction.atomic():
            club = CrowdClub(0)
            for force in club.muster(FORCES_A_CAMPAIGN, PLAYERS_A_FORCE):
                places = {"home": club.campaign.path, "force": force.path}
                players += [{"session": _session(user), **places} for user in club.players[force]]
        # The tables grow faster than autovacuum looks at them.
        if number % 8 == 0:
            connection.cursor().execute("ANALYZE")
    return players


def _conversions() -> int:
    return Entry.objects.filter(kind=convert.kind).count()


def run(name: str, *arguments: int) -> None:
    prepare()
    sys.stdout.write(json.dumps(globals()[f"_{name}"](*arguments)))
