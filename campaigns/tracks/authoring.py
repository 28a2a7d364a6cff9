"""The GM's tracks: writing them, opening them to a force, and the campaign that Warchest ships."""

import tomllib
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import asdict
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
from campaigns.tracks.cautions import note_no_way_on, note_still_visible, note_unreachable, warning_of_dead_ends
from campaigns.tracks.models import Opening, Purchase, Track
from campaigns.tracks.position import position_in
from campaigns.tracks.shared_rules import current_copies, library_in, store
from rules.chaos.objectives import Condition
from rules.chaos.packs import LATER_TERMS, MOST_ROWS, MOST_TRACKS, Pack, Packed
from rules.chaos.track_faults import condition_fault, faults_in
from rules.names import count, listed
from rules.refusal import Refusal

SHIPPED = resources.files("campaigns.tracks") / "packs" / "the_thirsty_war.toml"
# Six tracks, each of a kind that the sourcebooks print.
SAMPLER = resources.files("campaigns.tracks") / "packs" / "six_days_on_tern.toml"


@cache
def shipped_pack() -> dict[str, Any]:
    return tomllib.loads(SHIPPED.read_text("utf-8"))


@cache
def _shipped_tracks() -> Sequence[Packed]:
    return read_pack(SHIPPED.read_bytes()).tracks


def require_room(op: Operation, more: int) -> None:
    if len(op.rows(Track)) + more > MOST_TRACKS:
        raise Refusal(f"A campaign holds {MOST_TRACKS} tracks at most. A GM can remove some that nobody has played.")


def _still_fitting(branches: Sequence[dict[str, Any]], terms: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Without those that name an objective which the track no longer has."""
    return [link for link in branches if not condition_fault(Condition(link["when"], link.get("objective", "")), terms)]


def unpack(op: Operation, packed: Sequence[Packed], **common: Any) -> list[Track]:
    """A track takes the place of its namesake, which keeps its links to tracks outside the pack."""
    named = {track.name.casefold(): track for track in op.rows(Track)}
    tracks = {each.key: named.get(each.name.casefold()) or Track() for each in packed}
    require_room(op, sum(track._state.adding for track in tracks.values()))
    inside = {str(track.pk) for track in tracks.values()}
    for each in packed:
        track = tracks[each.key]
        links = [*(str(tracks[key].pk) for key in each.next), *(pk for pk in track.next_ids if pk not in inside)]
        branches = [{"track": str(tracks[key].pk), **asdict(condition)} for key, condition in each.conditions.items()]
        branches += _still_fitting([link for link in track.next_when if link["track"] not in inside], each.terms)
        terms = deepcopy(LATER_TERMS | each.terms)
        terms["shared_rules"] = current_copies(op, terms["shared_rules"])
        op.save(
            track,
            **terms,
            opening=each.opening,
            hidden=each.hidden,
            next_ids=links,
            next_when=branches[:MOST_ROWS],
            **common,
        )
    return list(tracks.values())


def add_shipped_tracks(op: Operation) -> None:
    if {track.name.casefold() for track in op.rows(Track)} & {each.name.casefold() for each in _shipped_tracks()}:
        raise Conflict(f"This campaign already has tracks of {shipped_pack()['name']}.")
    unpack(op, _shipped_tracks())


@action("track.import", needs=Can.GM)
def import_pack(op: Operation, *, pack: Pack, replace: bool = False) -> None:
    names = {track.name.casefold() for track in op.rows(Track)}
    again = [each.name for each in pack.tracks if each.name.casefold() in names]
    known = library_in(op)
    changed = [rule for rule in pack.rules if known.get(rule.name.casefold()) != rule]
    reworded = [rule.name for rule in changed if rule.name.casefold() in known]
    if (taken := [*again, *(f"a special rule called {name}" for name in reworded)]) and not replace:
        some = listed([*taken[:3], *([f"{len(taken) - 3} more"] if taken[3:] else [])])
        raise Refusal(f"This campaign already has {some}. Tick this box, or change the pack's names.", field="replace")
    for rule in changed:
        store(op, rule)
    with warning_of_dead_ends(op):
        unpack(op, pack.tracks)
    op.outcome.quotes.append(digest(repr((pack, taken))))
    if reworded:
        op.note(f"It rewords {count(len(reworded), 'special rule')}, in every track that is not yet bought.")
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
    next_when: Sequence[dict[str, Any]] | None = None,
) -> None:
    """A new track, or new terms for an old one. Forces that have bought it keep the terms that they bought.

    Each of `next_when` has the id of a track that it `leads_to`, as `track`, and the fields of a `Condition`. Without
    it, the track keeps the conditions that it has."""
    tracks = op.rows(Track)
    if any(other.name.casefold() == terms["name"].casefold() and other != track for other in tracks):
        raise Refusal("Another track has that name.", field="name")
    require_room(op, 0 if track else 1)
    before, links = track or Track(cost=0), [str(later.pk) for later in leads_to]
    whole = before.terms() | terms
    for fault in faults_in(whole):
        raise Refusal(fault.sentence, field=fault.rows or fault.key)
    branches = _still_fitting(before.next_when if next_when is None else next_when, whole)
    values = {**terms, "shared_rules": current_copies(op, whole["shared_rules"]), "next_ids": links}
    values |= {"next_when": [link for link in branches if link["track"] in links]}
    values |= {"opening": opening, "hidden": hidden, "only_for": only_for}
    # If the GM shows it by mistake, an undo must leave no trace of its name.
    was_hidden = bool(track and track.hidden)
    with warning_of_dead_ends(op):
        written = op.save(track, **values) if track else op.save(Track(**values))
        for other in tracks:
            rest = [pk for pk in other.next_ids if pk != str(written.pk)]
            if other != written and (other in follows) != (rest != other.next_ids):
                kept = [link for link in other.next_when if link["track"] in rest]
                op.save(other, next_ids=[*rest, str(written.pk)] if other in follows else rest, next_when=kept)
    note_still_visible(op, [written])
    note_unreachable(op, written)
    note_no_way_on(op, written)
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
