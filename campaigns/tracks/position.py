"""Where a force stands in the campaign, and so which tracks it may take, and how."""

from dataclasses import dataclass, replace
from functools import cached_property
from uuid import UUID

from campaigns.battles.models import Battle
from campaigns.core.models import Campaign, Force
from campaigns.core.operation import Operation
from campaigns.core.versions import kept
from campaigns.roster.models import Unit
from campaigns.roster.selectors import Means, Roster
from campaigns.roster.steps import crews_of, units_of
from campaigns.tracks.models import Opening, Purchase, Track
from rules.chaos.objectives import objectives_for
from rules.chaos.tracks import bar_to_borrowing


def next_tracks(force_id: UUID, tracks: list[Track], last: Purchase | None, openings: list[Opening]) -> list[Track]:
    """Anyone may see them. A hidden one joins them only once the track before it is settled, since a player can undo a
    purchase."""
    if last:
        ids = {pk for track in tracks if track.pk == last.track_id for pk in track.next_ids} - set(last.closed)
        usual = (track for track in tracks if str(track.pk) in ids and (last.earned is not None or not track.hidden))
    else:
        usual = (track for track in tracks if track.opening)
    offered = {track.pk for track in usual if track.is_for(force_id)} | {opening.track_id for opening in openings}
    return [track for track in tracks if track.pk in offered]


@dataclass
class Progress:
    """A force's way through the tracks so far, and what it can pay for."""

    roster: Means
    tracks: list[Track]
    purchases: list[Purchase]
    openings: list[Opening]

    @property
    def force(self) -> Force:
        return self.roster.force

    @property
    def last(self) -> Purchase | None:
        return self.purchases[-1] if self.purchases else None

    @property
    def current(self) -> Purchase | None:
        """Bought, and not yet settled."""
        return self.last if self.last and self.last.open else None

    def after(self, track_id: UUID) -> list[Track]:
        ids: list[str] = next((track.next_ids for track in self.tracks if track.pk == track_id), [])
        return [track for track in self.tracks if str(track.pk) in ids and track.is_for(self.force.pk)]

    @cached_property
    def next_tracks(self) -> list[Track]:
        return next_tracks(self.force.pk, self.tracks, self.last, self.openings)

    def can_pay(self, track: Track) -> bool:
        return track.cost <= max(0, self.roster.funds - self.force.debt)

    @property
    def bar_to_borrowing(self) -> str | None:
        last_on_debt = self.last is not None and self.last.funding == Purchase.Funding.DEBT
        return bar_to_borrowing(debt=self.force.debt, last_on_debt=last_on_debt)

    @cached_property
    def forced_sale(self) -> bool:
        """Debt has outlived its battle, and there is still something to sell or convert."""
        return self.roster.must_sell and not self.current

    @property
    def stuck(self) -> bool:
        """It can pay for none of its next tracks, and may not borrow: what is left is to refit or disband."""
        return bool(self.next_tracks and self.bar_to_borrowing) and not any(map(self.can_pay, self.next_tracks))

    @property
    def may_refit(self) -> bool:
        return self.force.active and self.stuck and not self.current and not self.forced_sale

    @property
    def refit_needs_word(self) -> bool:
        """No track has been paid in full since its last free one."""
        not_borrowed = (each for each in reversed(self.purchases) if each.funding != Purchase.Funding.DEBT)
        return next((each.refit for each in not_borrowed), False)

    def refit_routes(self) -> list[tuple[Track, Track]]:
        """Each pair of a track to skip and one to play."""
        return [(skipped, played) for skipped in self.next_tracks for played in self._past(skipped) or [skipped]]

    def _past(self, skipped: Track) -> list[Track]:
        """A track that is skipped counts as lost, with nothing met."""
        closed = skipped.closed_by(objectives_for(skipped.objectives, skipped.role), (), held=False)
        return [track for track in self.after(skipped.pk) if str(track.pk) not in closed]

    def refit_choices(self) -> list[tuple[Track, Track]]:
        """One route to each track that can be played: which one is skipped changes nothing else."""
        return list({played: (skipped, played) for skipped, played in reversed(self.refit_routes())}.values())[::-1]


@dataclass
class Position(Progress):
    """With the force's units and crews."""

    roster: Roster

    @property
    def can_field(self) -> list[Unit]:
        return self.roster.can_field


def position_in(op: Operation, force: Force) -> Position:
    roster = Roster(op.rules, force, units_of(op, force), crews_of(op, force))
    return Position(roster, op.rows(Track), op.rows(Purchase, force=force), op.rows(Opening, force=force))


@dataclass(frozen=True)
class Records:
    """What the positions of some forces are worked out from. The purchases and the openings are by force."""

    tracks: list[Track]
    purchases: dict[UUID, list[Purchase]]
    openings: dict[UUID, list[Opening]]

    @classmethod
    def read(cls, campaign: Campaign, forces: list[Force]) -> "Records":
        """In three queries, however many forces."""
        tracks = Track.objects.filter(campaign=campaign).defer("setup", "special_rules", "shared_rules")
        found = cls(list(tracks), {force.pk: [] for force in forces}, {force.pk: [] for force in forces})
        bought = Purchase.objects.filter(force__in=forces).select_related("battle")
        for purchase in bought.defer("terms", "battle__report", "battle__workings"):
            found.purchases[purchase.force_id].append(purchase)
        for opening in Opening.objects.filter(force__in=forces):
            found.openings[opening.force_id].append(opening)
        return found

    def within_reach(self) -> "Records":
        """With only the tracks that the forces played last, could play next, or could skip to."""
        near: set[str] = set()
        for force_id, purchases in self.purchases.items():
            last = purchases[-1] if purchases else None
            near.update([str(last.track_id)] if last else [])
            for track in next_tracks(force_id, self.tracks, last, self.openings[force_id]):
                near.update([str(track.pk), *track.next_ids])
        return replace(self, tracks=[track for track in self.tracks if str(track.pk) in near])

    def progress(self, means: Means) -> Progress:
        return Progress(means, self.tracks, self.purchases[means.force.pk], self.openings[means.force.pk])


def positions(campaign: Campaign, rosters: list[Roster]) -> list[Position]:
    """In three queries, however many forces."""
    if not rosters:
        return []
    found = Records.read(campaign, [roster.force for roster in rosters])
    return [Position(r, found.tracks, found.purchases[r.force.pk], found.openings[r.force.pk]) for r in rosters]


def progress_of(campaign: Campaign, means: Means) -> Progress:
    """For a page. Its `tracks` are only those within the force's reach."""
    name, sources = f"tracks.records.{means.force.pk}", (Track, Purchase, Opening, Battle)
    return kept(campaign, name, sources, lambda: Records.read(campaign, [means.force]).within_reach()).progress(means)
