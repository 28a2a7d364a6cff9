"""The GM's tracks: writing them, opening them to a force, and the campaign that Warchest ships."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import Any

from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.models import Force
from campaigns.core.operation import Can, Operation
from campaigns.core.rights import command
from campaigns.tracks.models import TERMS, Opening, Purchase, Track
from campaigns.tracks.position import position_in
from rules.names import count
from rules.refusal import Refusal

MOST_TRACKS = 500


@cache
def shipped_pack() -> dict[str, Any]:
    return tomllib.loads((resources.files("campaigns.tracks") / "packs" / "the_thirsty_war.toml").read_text("utf-8"))


def add_shipped_tracks(op: Operation) -> None:
    pack = shipped_pack()
    if {track.name for track in op.rows(Track)} & {listed["name"] for listed in pack["track"]}:
        raise Conflict(f"This campaign already has tracks of {pack['name']}.")
    tracks = {
        listed["key"]: Track(
            opening=listed.get("opening", False), **{name: listed[name] for name in TERMS if name in listed}
        )
        for listed in pack["track"]
    }
    for listed in pack["track"]:
        track = tracks[listed["key"]]
        track.next_ids = [str(tracks[key].pk) for key in listed.get("next", ())]
        op.save(track)


@action("track.pack", needs=Can.GM)
def add_shipped_campaign(op: Operation) -> None:
    add_shipped_tracks(op)
    pack = shipped_pack()
    op.record(
        f"{op.member} added {pack['name']}, {count(len(pack['track']), 'track')}", page=f"{op.campaign.path}tracks/"
    )


@action("track.write", needs=Can.GM)
def write_track(
    op: Operation,
    *,
    terms: dict[str, Any],
    track: Track | None = None,
    opening: bool = False,
    leads_to: Sequence[Track] = (),
    follows: Sequence[Track] = (),
) -> None:
    """A new track, or new terms for an old one. Forces that have bought it keep the terms that they bought."""
    tracks = op.rows(Track)
    if any(other.name.casefold() == terms["name"].casefold() and other != track for other in tracks):
        raise Refusal("Another track has that name.", field="name")
    if track is None and len(tracks) >= MOST_TRACKS:
        raise Refusal(f"A campaign holds {MOST_TRACKS} tracks at most.")
    values = {**terms, "opening": opening, "next_ids": [str(later.pk) for later in leads_to]}
    written = op.save(track, **values) if track else op.save(Track(**values))
    for other in tracks:
        rest = [pk for pk in other.next_ids if pk != str(written.pk)]
        if other != written and (other in follows) != (rest != other.next_ids):
            op.save(other, next_ids=[*rest, str(written.pk)] if other in follows else rest)
    op.record(
        f"{op.member} {'edited' if track else 'wrote'} the track {written}", page=written.path, id=str(written.pk)
    )


@action("track.remove", needs=Can.GM)
def remove_track(op: Operation, *, track: Track) -> None:
    if op.rows(Purchase, track=track) or op.rows(Purchase, skipped=track):
        raise Refusal(f"{track} is part of a force's history. To close it, edit it so that no track leads to it.")
    for opening in op.rows(Opening, track=track):
        op.retire(opening)
    op.retire(track)
    op.record(f"{op.member} removed the track {track}", page=f"{op.campaign.path}tracks/")


@action("track.open", needs=Can.GM)
def open_track(op: Operation, *, force: Force, track: Track) -> None:
    if track in position_in(op, command(op, force)).next_tracks:
        raise Conflict(f"{track} is already one of the next tracks of {force}.", field="track")
    op.save(Opening(force=force, track=track))
    op.record(f"{op.member} opened {track} to {force}", page=force.url("force_tracks"))
