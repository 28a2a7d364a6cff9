"""What a GM is told before a change to the tracks does something that they may not expect."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from campaigns.core.models import Force
from campaigns.core.operation import Operation
from campaigns.tracks.models import Track
from campaigns.tracks.position import next_tracks
from campaigns.tracks.sight import Sight
from rules.names import listed


def note_still_visible(op: Operation, tracks: Iterable[Track]) -> None:
    """The journal does not keep these notes, since an undo could hide the track again."""
    sight = Sight.within(op)
    for track in tracks:
        if op.previewing and track.hidden and sight.is_public(track):
            why = "a new force may start there" if track.opening else "a force has reached it"
            op.note(f"{track} stays visible to players, because {why}.")


def note_unreachable(op: Operation, track: Track) -> None:
    sight = Sight.within(op)
    led_to = any(str(track.pk) in other.next_ids for other in sight.tracks if other != track)
    opened = any(opening.track_id == track.pk for opening in sight.openings)
    if not (track.opening or led_to or opened):
        op.note(
            "No track leads here yet. A GM can link it under “Before and after”, or open it on a force's Tracks tab."
        )


def note_no_way_on(op: Operation, track: Track) -> None:
    """Every next track has a condition, and no two of them cover all results between them."""
    asked = {(each.when, each.objective.casefold()) for each in track.conditions.values()}
    opposite = {"held": "not_held", "met": "missed"}
    covered = any((opposite.get(when), objective) in asked for when, objective in asked)
    if asked and set(track.next_ids) <= track.conditions.keys() and not covered:
        op.note("Some results may lead to no next track. A GM can then open or generate one.")


def _forces_with_a_way_on(op: Operation) -> list[Force]:
    """Those that have a next track, or will have once they have fought the one that they bought."""
    sight = Sight.within(op)
    last = {purchase.force_id: purchase for purchase in sight.purchases}
    tracks = {track.pk: track for track in sight.tracks}

    def has_a_way_on(force: Force) -> bool:
        bought, openings = last.get(force.pk), [each for each in sight.openings if each.force_id == force.pk]
        ahead = sight.following(tracks[bought.track_id]) if bought and bought.open else []
        return any(track.is_for(force.pk) for track in ahead) or bool(
            next_tracks(force.pk, sight.tracks, bought, openings)
        )

    return [force for force in op.rows(Force) if force.active and has_a_way_on(force)]


@contextmanager
def warning_of_dead_ends(op: Operation) -> Iterator[None]:
    """Around a change to the tracks. The GM agrees to the warning as to a price."""
    before = _forces_with_a_way_on(op) if "tracks" in op.campaign.playing else []
    yield
    if stranded := sorted(force.name for force in set(before) - set(_forces_with_a_way_on(op))):
        op.note(f"That leaves {listed(stranded)} with no next track, until a GM opens or generates one.", grave=True)
        op.outcome.quotes += stranded
