"""The GM's tracks: writing them, opening them to a force, and the campaign that Warchest ships."""

import tomllib
from collections.abc import Sequence
from copy import deepcopy
from functools import cache
from importlib import resources
from typing import Any

from campaigns.core.action import action
from campaigns.core.call import digest
from campaigns.core.errors import Conflict
from campaigns.core.models import Force
from campaigns.core.operation import Can, Operation
from campaigns.core.rights import command
from campaigns.formats.track_packs import read_pack
from campaigns.tracks.cautions import note_still_visible, note_unreachable, warning_of_dead_ends
from campaigns.tracks.models import Opening, Purchase, Track
from campaigns.tracks.position import position_in
from rules.chaos.packs import MOST_TRACKS, Pack, Packed
from rules.names import count, listed
from rules.refusal import Refusal

SHIPPED = resources.files("campaigns.tracks") / "packs" / "the_thirsty_war.toml"


@cache
def shipped_pack() -> dict[str, Any]:
    return tomllib.loads(SHIPPED.read_text("utf-8"))


@cache
def _shipped_tracks() -> Sequence[Packed]:
    return read_pack(SHIPPED.read_bytes()).tracks


def require_room(op: Operation, more: int) -> None:
    if len(op.rows(Track)) + more > MOST_TRACKS:
        raise Refusal(f"A campaign holds {MOST_TRACKS} tracks at most. A GM can remove some that nobody has played.")


def unpack(op: Operation, packed: Sequence[Packed], **common: Any) -> list[Track]:
    """A track takes the place of its namesake, which keeps its links to tracks outside the pack."""
    named = {track.name.casefold(): track for track in op.rows(Track)}
    tracks = {each.key: named.get(each.name.casefold()) or Track() for each in packed}
    require_room(op, sum(track._state.adding for track in tracks.values()))
    inside = {str(track.pk) for track in tracks.values()}
    for each in packed:
        track = tracks[each.key]
        links = [*(str(tracks[key].pk) for key in each.next), *(pk for pk in track.next_ids if pk not in inside)]
        op.save(track, **deepcopy(each.terms), opening=each.opening, hidden=each.hidden, next_ids=links, **common)
    return list(tracks.values())


def add_shipped_tracks(op: Operation) -> None:
    if {track.name.casefold() for track in op.rows(Track)} & {each.name.casefold() for each in _shipped_tracks()}:
        raise Conflict(f"This campaign already has tracks of {shipped_pack()['name']}.")
    unpack(op, _shipped_tracks())


@action("track.import", needs=Can.GM)
def import_pack(op: Operation, *, pack: Pack, replace: bool = False) -> None:
    names = {track.name.casefold() for track in op.rows(Track)}
    again = [each.name for each in pack.tracks if each.name.casefold() in names]
    if again and not replace:
        some = listed([*again[:3], *([f"{len(again) - 3} more"] if again[3:] else [])])
        raise Refusal(f"This campaign already has {some}. Tick this box, or change the pack's names.", field="replace")
    with warning_of_dead_ends(op):
        unpack(op, pack.tracks)
    op.outcome.quotes.append(digest(repr((pack, again))))
    op.outcome.headline = f"Adds {count(len(pack.tracks) - len(again), 'track')}"
    if again:
        op.outcome.headline += f", replaces {len(again)}"
        op.note(f"It replaces {count(len(again), 'track')}. A force keeps the terms of one that it has bought.")
    op.record(f"{op.member} imported {pack.name}, {count(len(pack.tracks), 'track')}", page=op.campaign.url("tracks"))


@action("track.pack", needs=Can.GM)
def add_shipped_campaign(op: Operation) -> None:
    add_shipped_tracks(op)
    pack = shipped_pack()
    op.record(f"{op.member} added {pack['name']}, {count(len(pack['track']), 'track')}", page=op.campaign.url("tracks"))


@action("track.write", needs=Can.GM)
def write_track(
    op: Operation,
    *,
    terms: dict[str, Any],
    track: Track | None = None,
    opening: bool = False,
    hidden: bool = False,
    only_for: Force | None = None,
    leads_to: Sequence[Track] = (),
    follows: Sequence[Track] = (),
) -> None:
    """A new track, or new terms for an old one. Forces that have bought it keep the terms that they bought."""
    tracks = op.rows(Track)
    if any(other.name.casefold() == terms["name"].casefold() and other != track for other in tracks):
        raise Refusal("Another track has that name.", field="name")
    require_room(op, 0 if track else 1)
    values = {**terms, "opening": opening, "next_ids": [str(later.pk) for later in leads_to]}
    values |= {"hidden": hidden, "only_for": only_for}
    # If the GM shows it by mistake, an undo must leave no trace of its name.
    was_hidden = bool(track and track.hidden)
    with warning_of_dead_ends(op):
        written = op.save(track, **values) if track else op.save(Track(**values))
        for other in tracks:
            rest = [pk for pk in other.next_ids if pk != str(written.pk)]
            if other != written and (other in follows) != (rest != other.next_ids):
                op.save(other, next_ids=[*rest, str(written.pk)] if other in follows else rest)
    note_still_visible(op, [written])
    note_unreachable(op, written)
    what = "a hidden track" if was_hidden else written.public_name
    op.record(f"{op.member} {'edited' if track else 'wrote'} {what}", page=written.path, id=str(written.pk))


def remove(op: Operation, tracks: Sequence[Track]) -> None:
    history = {pk for purchase in op.rows(Purchase) for pk in (purchase.track_id, purchase.skipped_id)}
    openings = op.rows(Opening)
    if played := next((track for track in tracks if track.pk in history), None):
        raise Refusal(f"{played} is part of a force's history. To close it, edit it so that no track leads to it.")
    with warning_of_dead_ends(op):
        for track in tracks:
            for opening in openings:
                if opening.track_id == track.pk:
                    op.retire(opening)
            op.retire(track)


@action("track.remove", needs=Can.GM)
def remove_track(op: Operation, *, track: Track) -> None:
    remove(op, [track])
    op.record(f"{op.member} removed {track.public_name}", page=op.campaign.url("tracks"))


@action("track.open", needs=Can.GM)
def open_track(op: Operation, *, force: Force, track: Track) -> None:
    if track in position_in(op, command(op, force)).next_tracks:
        raise Conflict(f"{track} is already one of the next tracks of {force}.", field="track")
    # An undo would hide it again, and the journal keeps what it says.
    what = track.public_name if track.hidden else track.name
    op.save(Opening(force=force, track=op.save(track, hidden=False)))
    op.record(f"{op.member} opened {what} to {force}", page=force.url("force_tracks"))
