"""What a force's roster asks of its players, and what it adds to the force's card."""

from collections.abc import Iterator
from dataclasses import replace
from uuid import UUID

from campaigns.core.force_actions import being_entered
from campaigns.core.models import Force, Member, Seat
from campaigns.core.situation import Figure, ForceCard, Situation
from campaigns.core.todos import Rank, Todo
from campaigns.roster.construction.acceptance import ACCEPT
from campaigns.roster.selectors import Roster, rosters
from rules.working import number


def rosters_in(situation: Situation) -> dict[UUID, Roster]:
    """For `situation.read()`: by force."""
    return {each.force.pk: each for each in rosters(situation.campaign.rules, situation.forces, owners=False)}


def _submitted(situation: Situation, force: Force) -> bool:
    return any(request.kind == ACCEPT.kind for request in situation.requests_of(force))


def _building(roster: Roster, seat: Seat | None) -> Iterator[Todo]:
    force = roster.force
    if being_entered(force):
        yield Todo(
            "force",
            f"Enter {force} as it stands",
            "Add its units and its purse, then finish.",
            "Continue",
            force.url("build"),
        )
    elif force.building or (seat and (seat.cp or any(unit.owner_id == seat.member_id for unit in roster.planned))):
        left = f"You have {number(seat.cp_left)} CP to spend." if seat and seat.cp else "Roll the designs, then finish."
        left = "Buy its first units, then finish." if roster.rules.fortune else left
        yield Todo(
            "force",
            f"Build {force}" if force.building else f"Build your units for {force}",
            left,
            "Build",
            force.url("build"),
        )


def _upkeep(roster: Roster, member: Member) -> Iterator[Todo]:
    force = roster.force
    if roster.jobs:
        yield Todo(
            "repair",
            "Repair, rearm and heal",
            f"All of it would cost {roster.repair_bill:,} {roster.rules.economy.money}.",
            "Repairs",
            force.url("repairs"),
            routine=True,
        )
    if idle := [
        unit for unit in roster.units if unit.bar_to_fielding == "has no crew" and unit.owner_id in (member.pk, None)
    ]:
        yield Todo(
            "people",
            f"{idle[0]} has no crew",
            "Assign a spare crew, or hire one.",
            "Crew it",
            idle[0].path,
            routine=True,
        )


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    seats = situation.seats_of(member)
    for force in situation.forces_of(member):
        roster = situation.read(rosters_in)[force.pk]
        if not _submitted(situation, force):
            yield from (replace(todo, rank=Rank.BUILDING, force=force) for todo in _building(roster, seats[force.pk]))
        if force.active and not force.in_battle and not force.debt:
            yield from (replace(todo, rank=Rank.UPKEEP, force=force) for todo in _upkeep(roster, member))


def fill_card(situation: Situation, card: ForceCard) -> None:
    force, roster = card.force, situation.read(rosters_in)[card.force.pk]
    if not roster.rules.fortune:
        card.figures.append(Figure("FP", roster.fp.value))
    card.figures.append(Figure("Ready", len(roster.ready), len(roster.everything)))
    if force.stage == Force.Stage.DISBANDED:
        card.state = "Disbanded"
    elif force.building:
        card.state, card.tone = "Waiting for a GM" if _submitted(situation, force) else "Being built", "info"
    elif force.in_battle:
        card.state, card.tone = f"In {force.in_battle}", "accent"
    elif force.debt:
        card.state, card.tone = "Forced sale" if roster.must_sell else "In debt", "bad"
    else:
        card.state, card.tone = "Between tracks" if "tracks" in situation.campaign.playing else "Ready", "good"
