"""What a force's roster asks of its players, and what it adds to the force's card."""

from collections.abc import Iterator
from functools import partial
from uuid import UUID

from campaigns.core.force_actions import being_entered
from campaigns.core.models import Approval, Force, Member, Seat
from campaigns.core.situation import Figure, ForceCard, Situation
from campaigns.core.todos import Rank, Todo
from campaigns.roster.construction.acceptance import ACCEPT, covers
from campaigns.roster.selectors import Roster, rosters
from rules.working import number


def rosters_in(situation: Situation) -> dict[UUID, Roster]:
    """For `situation.read()`: by force."""
    return {each.force.pk: each for each in rosters(situation.campaign.rules, situation.forces, owners=False)}


def _submitted(situation: Situation, force: Force) -> list[Approval]:
    return [request for request in situation.requests_of(force) if request.kind == ACCEPT.kind]


def _building(roster: Roster, seat: Seat) -> Iterator[Todo]:
    force = roster.force
    todo = partial(Todo, "force", path=force.url("build"), rank=Rank.BUILDING, force=force)
    if being_entered(force):
        yield todo(f"Enter {force} as it stands", "Add its units and its purse, then finish.", "Continue")
    elif force.building and not roster.rules.economy.has_cp:
        yield todo(f"Build {force}", "Buy its first units, then finish.", "Build")
    elif force.building or seat.cp or any(unit.owner_id == seat.member_id for unit in roster.planned):
        left = f"You have {number(seat.cp_left)} CP to spend." if seat.cp else "Roll the designs, then finish."
        yield todo(f"Build {force}" if force.building else f"Build your units for {force}", left, "Build")


def _upkeep(roster: Roster, member: Member) -> Iterator[Todo]:
    force = roster.force
    todo = partial(Todo, routine=True, rank=Rank.UPKEEP, force=force)
    if roster.jobs:
        cost = f"All of it would cost {roster.repair_bill:,} {roster.rules.economy.money}."
        yield todo("repair", "Repair, rearm and heal", cost, "Repairs", force.url("repairs"))
    if idle := [unit for unit in roster.units if unit.lacks_only_a_crew and unit.owner_id in (member.pk, None)]:
        yield todo("people", f"{idle[0]} has no crew", "Assign a spare crew, or hire one.", "Crew it", idle[0].path)


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    seats = situation.seats_of(member)
    for force in situation.forces_of(member):
        roster = situation.read(rosters_in)[force.pk]
        if not any(covers(request, member.pk) for request in _submitted(situation, force)):
            yield from _building(roster, seats[force.pk])
        if force.active and not force.in_battle and not force.debt:
            yield from _upkeep(roster, member)


def fill_card(situation: Situation, card: ForceCard) -> None:
    force, roster = card.force, situation.read(rosters_in)[card.force.pk]
    if roster.rules.economy.has_fp:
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
