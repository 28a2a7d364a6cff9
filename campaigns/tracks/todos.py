"""The next track of each force, for its players and for a GM."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.battles.models import Battle
from campaigns.battles.todos import open_battles
from campaigns.core.models import Force, Member, Seat
from campaigns.core.situation import Situation, follows
from campaigns.core.todos import Rank, Todo
from campaigns.roster.todos import summaries_in
from campaigns.tracks.generating import players_may_generate
from campaigns.tracks.models import Opening, Purchase, Track
from campaigns.tracks.position import Progress, Records
from rules.names import count, listed


@follows(Track, Purchase, Opening, Battle, Force)
def _records(situation: Situation) -> Records:
    """With only each force's last purchase."""
    found = Records.read(situation.campaign, situation.forces).within_reach()
    return replace(found, purchases={force: purchases[-1:] for force, purchases in found.purchases.items()})


@follows(Track)
def _has_tracks(situation: Situation) -> bool:
    return Track.objects.filter(campaign=situation.campaign).exists()


def _positions(situation: Situation) -> list[Progress]:
    return [situation.read(_records).progress(summary) for summary in situation.read(summaries_in).values()]


@follows(Seat, Member, Force)
def _players_may_generate(situation: Situation) -> bool:
    return players_may_generate(situation.campaign)


def _no_next_track(situation: Situation, force: Force) -> Todo:
    """For a player who is not a GM."""
    title = f"{force} has no next track"
    if situation.read(_players_may_generate):
        return Todo("tracks", title, "Let the dice generate some, or ask a GM.", "Tracks", force.url("force_tracks"))
    return Todo("clock", title, "A GM has been asked to open or generate one.", waits_for_others=True)


def _next_track(situation: Situation, position: Progress) -> Todo:
    force = position.force
    path = force.url("force_tracks")
    if position.stuck:
        return Todo(
            "alert", f"{force} cannot pay for a track", "Sell something, refit, or disband.", "See the choices", path
        )
    if not situation.read(summaries_in)[force.pk].can_field:
        return Todo(
            "alert", f"{force} has nothing to field", "Repair or crew a unit, or stand down.", "See the choices", path
        )
    names = (
        listed((track.name for track in position.next_tracks), "or")
        if len(position.next_tracks) < 4
        else count(len(position.next_tracks), "track")
    )
    return Todo("tracks", "Choose the next track", f"{names}.", "Tracks", path)


def _for_a_gm(situation: Situation) -> Iterator[Todo]:
    every, has_tracks = situation.read(_positions), situation.read(_has_tracks)
    if every and not has_tracks:
        detail, path = (
            "Generate or write some, or add the campaign that Warchest ships.",
            situation.campaign.url("tracks"),
        )
        unneeded = not any(position.force.active for position in every)
        yield Todo("tracks", "The campaign has no tracks", detail, "Tracks", path, routine=unneeded, rank=Rank.GM)
    for position in every:
        force = position.force
        if force.active and not position.current and not position.next_tracks and has_tracks:
            detail, path = "Generate some, open one, or let its story end.", force.url("force_tracks")
            yield Todo("tracks", f"{force} has no next track", detail, "Tracks", path, rank=Rank.GM, force=force)


def _without_tracks(situation: Situation, member: Member) -> Iterator[Todo]:
    """No Tracks page tells a force that it may stand down."""
    for force in situation.forces_of(member):
        summary = situation.read(summaries_in)[force.pk]
        if not force.active or force.in_battle or summary.can_field or summary.must_sell:
            continue
        if force.pk in situation.read(open_battles):
            continue
        if summary.totals.in_the_shop:
            way = ("Let one track pass unpaid, while the shop works.", "Stand down", force.url("stand_down"))
        else:
            way = ("Repair, crew or buy a unit.", "Market", force.url("market"))
        yield Todo("alert", f"{force} has nothing to field", *way, rank=Rank.NEXT_BATTLE, force=force)


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    if "tracks" not in situation.campaign.playing:
        yield from _without_tracks(situation, member)
        return
    if member.is_gm:
        yield from _for_a_gm(situation)
    own = situation.forces_of(member)
    for position in situation.read(_positions) if own else ():
        force = position.force
        asked = any(request.kind.startswith("track.") for request in situation.requests_of(force))
        if force not in own or not force.active or position.forced_sale or position.current or force.in_battle or asked:
            continue
        if position.next_tracks:
            yield replace(_next_track(situation, position), rank=Rank.NEXT_BATTLE, force=force)
        elif not member.is_gm:
            yield replace(_no_next_track(situation, force), rank=Rank.NEXT_BATTLE, force=force)
