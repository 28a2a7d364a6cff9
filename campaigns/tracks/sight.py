"""The one rule on who sees a hidden track: a GM, and everyone once a force has reached it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404

from campaigns.core.models import Force, Member
from campaigns.core.operation import Operation
from campaigns.core.pages import Asker, find
from campaigns.tracks.models import LONG_TERMS, Opening, Purchase, Track
from rules.chaos.objectives import Condition


def routes_taken(campaign_id: UUID) -> QuerySet[Purchase]:
    """Every purchase, with only the columns that say where a force has been and where it may go next."""
    columns = ("created_at", "retired", "force", "track", "skipped", "open", "earned", "closed")
    return Purchase.objects.filter(campaign=campaign_id).only(*columns)


@dataclass(frozen=True)
class Onward:
    """What follows a track. `veiled` says that there is more than the reader may see."""

    tracks: list[Track]
    veiled: bool
    conditions: Mapping[str, Condition] = field(default_factory=dict)

    @property
    def branches(self) -> bool:
        return bool(self.conditions)

    @property
    def routes(self) -> list[tuple[Track, Condition | None]]:
        return [(track, self.conditions.get(str(track.pk))) for track in self.tracks]


@dataclass
class Sight:
    tracks: list[Track]
    purchases: list[Purchase]
    sees_all: bool = False
    openings: Sequence[Opening] = ()

    @classmethod
    def of(cls, member: Member, *, as_player: bool = False, whole: bool = False) -> "Sight":
        """In three queries. The tracks' long texts are read only if they are wanted `whole`."""
        tracks = Track.objects.filter(campaign=member.campaign_id)
        purchases = routes_taken(member.campaign_id)
        tracks = tracks if whole else tracks.defer(*LONG_TERMS)
        openings = Opening.objects.filter(campaign=member.campaign_id)
        return cls(list(tracks), list(purchases), member.is_gm and not as_player, list(openings))

    @classmethod
    def within(cls, op: Operation) -> "Sight":
        """What the players see."""
        return cls(op.rows(Track), op.rows(Purchase), openings=op.rows(Opening))

    @cached_property
    def _by_id(self) -> dict[str, Track]:
        return {str(track.pk): track for track in self.tracks}

    def following(self, track: Track) -> list[Track]:
        """Hidden or not."""
        return [self._by_id[pk] for pk in track.next_ids if pk in self._by_id]

    @cached_property
    def _reached(self) -> set[UUID | None]:
        reached: set[UUID | None] = {opening.track_id for opening in self.openings}
        for purchase in self.purchases:
            reached |= {purchase.track_id, purchase.skipped_id}
            if purchase.earned is not None and (played := self._by_id.get(str(purchase.track_id))):
                onward = (track for track in self.following(played) if str(track.pk) not in purchase.closed)
                reached |= {track.pk for track in onward if track.is_for(purchase.force_id)}
        return reached

    def is_public(self, track: Track) -> bool:
        return not track.hidden or track.opening or track.pk in self._reached

    def sees(self, track: Track) -> bool:
        return self.sees_all or self.is_public(track)

    @property
    def visible(self) -> list[Track]:
        return [track for track in self.tracks if self.sees(track)]

    def onward(self, track: Track, force: Force | None = None) -> Onward:
        following = [later for later in self.following(track) if not force or later.is_for(force.pk)]
        ids = {str(later.pk) for later in following}
        conditions = {pk: condition for pk, condition in track.conditions.items() if pk in ids}
        return Onward(
            [later for later in following if self.sees(later)], not all(map(self.sees, following)), conditions
        )


def find_track(asker: Asker, track_id: UUID) -> Track:
    """One that is hidden from the reader does not exist."""
    track = find(asker, Track, track_id)
    if track.hidden and not asker.member.is_gm and not Sight.of(asker.member).sees(track):
        raise Http404
    return track
