"""What has become of each track, for one force or for all."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from campaigns.core.models import Force
from campaigns.tracks.maps import Node
from campaigns.tracks.models import Opening, Track
from campaigns.tracks.position import next_tracks
from campaigns.tracks.sight import Onward, Sight
from rules.chaos.packs import reachable


class State(StrEnum):
    """Where forces differ, a track takes the first that is true of any."""

    NOW = "now"
    OPEN = "open"
    PLAYED = "played"
    AHEAD = "ahead"
    SKIPPED = "skipped"
    HIDDEN = "hidden"

    @property
    def icon(self) -> str:
        icons = {"now": "battle", "open": "next", "played": "check", "skipped": "cross", "hidden": "seal"}
        return icons.get(self, "clock")


@dataclass(frozen=True)
class Stop:
    """`forces` are those that the state is true of. `walked` holds the tracks that one of them took next."""

    track: Track
    state: State
    forces: list[Force]
    onward: Onward
    walked: frozenset[str]

    @property
    def node(self) -> Node:
        links = dict.fromkeys([*sorted(self.walked), *(str(later.pk) for later in self.onward.tracks)])
        track, state = self.track, self.state
        return Node(str(track.pk), track.name, [*links], state, state.icon, track.path, self.walked, self.onward.veiled)


def _states(sight: Sight, force: Force, openings: list[Opening]) -> dict[UUID, State]:
    """A track is skipped once it could have been played, and no way leads to it any more."""
    bought = [purchase for purchase in sight.purchases if purchase.force_id == force.pk]
    own = [track for track in sight.tracks if track.is_for(force.pk)]
    links = {t.pk: [later.pk for later in sight.following(t) if later.is_for(force.pk)] for t in sight.tracks}
    now = [purchase.track_id for purchase in bought if purchase.open]
    offered = next_tracks(force.pk, sight.tracks, bought[-1] if bought else None, openings)
    free = [track.pk for track in offered] if force.active and not now else []
    passed = [purchase.skipped_id for purchase in bought if purchase.skipped_id]
    starts = [*(track.pk for track in own if track.opening), *(purchase.track_id for purchase in bought), *passed]
    return {
        **dict.fromkeys(reachable(starts, links), State.SKIPPED),
        **dict.fromkeys(reachable([*now, *free], links), State.AHEAD),
        **{purchase.track_id: State.PLAYED for purchase in bought if purchase.earned is not None},
        **dict.fromkeys(free, State.OPEN),
        **dict.fromkeys(now, State.NOW),
    }


def _walked(sight: Sight, forces: list[Force]) -> dict[UUID, set[str]]:
    """A refit passes through the track that it skips."""
    steps, last = defaultdict(set), dict[UUID, UUID | None].fromkeys(force.pk for force in forces)
    for purchase in sight.purchases:
        if purchase.force_id in last:
            for pk in dict.fromkeys(filter(None, (purchase.skipped_id, purchase.track_id))):
                if before := last[purchase.force_id]:
                    steps[before].add(str(pk))
                last[purchase.force_id] = pk
    return steps


def stops(sight: Sight, forces: list[Force], whose: Force | None) -> list[Stop]:
    """The tracks that the reader may see, oldest first."""
    forces = [whose] if whose else forces
    states = {force: _states(sight, force, [o for o in sight.openings if o.force_id == force.pk]) for force in forces}
    walked, found = _walked(sight, forces), []
    for track in sight.visible:
        each = {force: known[track.pk] for force, known in states.items() if track.pk in known}
        if whose and not each and not track.is_for(whose.pk):
            continue
        state = min(each.values(), key=[*State].index, default=State.AHEAD) if sight.is_public(track) else State.HIDDEN
        alike = [force for force in each if each[force] == state and state != State.AHEAD]
        found.append(Stop(track, state, alike, sight.onward(track, whose), frozenset(walked[track.pk])))
    return found
