"""The demo's tracks for two forces: one fought against each other, and one side by side."""

from collections.abc import Callable, Mapping

from accounts.models import User
from campaigns.battles.actions import agree_to_report, confirm_report, file_report
from campaigns.battles.deployment import deploy
from campaigns.battles.engagement import terms_of
from campaigns.battles.models import Battle
from campaigns.battles.report import Holder, Report, UnitReport
from campaigns.battles.suggestion import Suggester
from campaigns.battles.together import confirm_together
from campaigns.core.approvals import approve
from campaigns.core.call import Call
from campaigns.core.models import Approval, Force
from campaigns.roster.models import Unit
from campaigns.roster.selectors import roster_of
from campaigns.tracks.authoring import open_track
from campaigns.tracks.buying import buy_track
from campaigns.tracks.joint.actions import join_track
from campaigns.tracks.models import Track
from campaigns.tracks.position import positions
from campaigns.tracks.versus.actions import challenge
from campaigns.tracks.versus.sealing import seal_deployment
from rules.advice import Limit, Measure
from rules.chaos.tracks import fp_limit
from rules.units import Damage

MOST_UNITS = 4


class SharedTracks:
    """`top_up` gives a force at least that many WP."""

    def __init__(
        self,
        by: Callable[[User], Call],
        gm: User,
        players: Mapping[Force, list[User]],
        top_up: Callable[[Force, int], None],
    ) -> None:
        self.by, self.gm, self.players, self.top_up = by, gm, players, top_up
        self.campaign = by(gm).campaign

    def _as(self, force: Force) -> Call:
        return self.by(self.players[force][0])

    def _buy(self, host: Force, guest: Force) -> Battle:
        (position,) = positions(self.campaign, [roster_of(self.campaign.rules, host)])
        if not (track := next(iter(position.next_tracks), None)):
            track = Track.objects.filter(campaign=self.campaign, opening=True).earliest("created_at")
            open_track(self.by(self.gm), force=host, track=track)
        for force in (host, guest):
            self.top_up(force, track.cost)
        return Battle.objects.get(pk=buy_track(self._as(host), force=host, track=track).answer["battle"])

    def _consent(self, host: Force, guest: Force) -> None:
        asked = Approval.objects.get(force=guest, status=Approval.Status.WAITING, kind__startswith="track.")
        for user in self.players[host]:
            approve(self.by(user), approval=asked)

    def _units(self, battle: Battle, force: Force) -> list[Unit]:
        roster = roster_of(self.campaign.rules, force)
        limit = Limit(Measure.FP, fp_limit(roster.fp.value, terms_of(battle).limits.share_percent).value)
        machines = [unit for unit in roster.units if not unit.troops]
        return Suggester({}, roster.rules, machines, limit).units[:MOST_UNITS]

    @staticmethod
    def _report(battle: Battle, units: list[Unit], story: str) -> Report:
        """The buyer's side holds the field, and meets its first objective."""
        goals = enumerate(terms_of(battle).goals)
        met = [place for place, goal in goals if not (goal.opponents or goal.penalty or goal.tally)][:1]
        hits = (UnitReport(Damage.MINOR, ammo={"introductory": "0.5"}), UnitReport(), UnitReport(Damage.HEAVY))
        rows = {str(unit.pk): hits[place % len(hits)] for place, unit in enumerate(units)}
        return Report(Holder.US, tuple(met), rows, story=story)

    def against(self, host: Force, guest: Force) -> None:
        battle, units = self._buy(host, guest), []
        challenge(self._as(guest), force=guest, battle=battle)
        self._consent(host, guest)
        battle.refresh_from_db()
        for force in (host, guest):
            units += (own := self._units(battle, force))
            seal_deployment(self._as(force), battle=battle, force=force, units=own)
        report = self._report(battle, units, "Two paymasters, one well. Each had been told that nobody would be there.")
        file_report(self._as(host), battle=battle, report=report)
        agree_to_report(self._as(guest), battle=battle)
        confirm_report(self.by(self.gm), battle=battle, report=report)

    def together(self, host: Force, guest: Force) -> None:
        first, reports = self._buy(host, guest), []
        join_track(self._as(guest), force=guest, battle=first, cost_share=50, reward_share=50)
        self._consent(host, guest)
        fight = {host: first, guest: Battle.objects.get(lead=first)}
        stories = ("We held the road while they went around.", "We went around, and it was further than it looked.")
        for (force, battle), story in zip(fight.items(), stories, strict=True):
            units = self._units(battle, force)
            deploy(self._as(force), battle=battle, units=units)
            reports.append(self._report(battle, units, story))
        for (force, battle), report in zip(fight.items(), reports, strict=True):
            file_report(self._as(force), battle=battle, report=report)
        confirm_together(self.by(self.gm), battle=first, report=reports[0])
