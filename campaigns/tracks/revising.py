"""Changing several tracks at once."""

from collections.abc import Sequence

from campaigns.core.action import action
from campaigns.core.errors import NothingAsked
from campaigns.core.models import Force
from campaigns.core.operation import Can, Operation
from campaigns.tracks.authoring import remove
from campaigns.tracks.cautions import note_still_visible
from campaigns.tracks.generating import means_in
from campaigns.tracks.models import Track
from campaigns.tracks.sight import Sight
from rules.generator.figures import resized, rewards_total
from rules.names import count

# Each with its label, and what the journal says.
CHANGES = {
    "hide": ("Hide them from players until reached", "hid {}"),
    "show": ("Show them to players", "showed {} to the players"),
    "resize": ("Size their rewards for a force", "sized the rewards of {}"),
    "remove": ("Remove them from the campaign", "removed {}"),
}


def _resize(op: Operation, tracks: Sequence[Track], sized_for: Force | str) -> None:
    means = means_in(op, sized_for)
    op.note(f"Sized for: {sized_for}. A force keeps the terms of a track that it has bought.")
    for track in tracks:
        total = rewards_total(op.rules, means, track.cost, track.share_percent)
        if op.previewing or not track.hidden:
            op.show(total.titled(f"{track}, from {track.rewards:,} to"))
        op.outcome.quotes.append(str(total.value))
        op.save(track, objectives=resized(op.rules, means, track.terms()))


@action("track.change", needs=Can.GM)
def change_tracks(op: Operation, *, tracks: Sequence[Track], change: str, sized_for: Force | str = "") -> None:
    if not tracks or change not in CHANGES:
        raise NothingAsked("Choose a change, and one track at least.")
    if change == "remove":
        remove(op, tracks)
    elif change == "resize":
        _resize(op, tracks, sized_for)
    else:
        for track in tracks:
            op.save(track, hidden=change == "hide")
        note_still_visible(op, tracks)
    done = CHANGES[change][1].format(count(len(tracks), "track"))
    if change == "hide" and (visible := sum(map(Sight.within(op).is_public, tracks))):
        done = f"marked {count(len(tracks), 'track')} as hidden, of which players still see {visible}"
        op.outcome.headline = f"Players still see {count(visible, 'track')}"
        op.outcome.quotes.append(str(visible))
    op.record(f"{op.member} {done}", page=op.campaign.url("tracks"))
