"""What a force's roster asks of its players, and what it adds to the force's card."""

from collections.abc import Iterator
from functools import partial
from uuid import UUID

from campaigns.core.force_actions import being_entered
from campaigns.core.models import Approval, Force, Member, Seat
from campaigns.core.situation import Figure, ForceCard, Situation
from campaigns.core.todos import Rank, Todo
from campaigns.roster.construction.acceptance import ACCEPT, covers
from campaigns.roster.summaries import Summary, summaries
from rules.working import number


def summaries_in(situation: Situation) -> dict[UUID, Summary]:
    """For `situation.read()`: by force."""
    return {each.force.pk: each for each in summaries(situation.campaign, situation.forces)}


def _submitted(situation: Situation, force: Force) -> list[Approval]:
    return [request for request in situation.requests_of(force) if request.kind == ACCEPT.kind]


def _building(summary: Summary, seat: Seat) -> Iterator[Todo]:
    force = summary.force
    todo = partial(Todo, "force", path=force.url("build"), rank=Rank.BUILDING, force=force)
    if being_entered(force):
        yield todo(f"Enter {force} as it stands", "Add its units and its purse, then finish.", "Continue")
    elif force.building and not summary.rules.economy.has_cp:
        yield todo(f"Build {force}", "Buy its first units, then finish.", "Build")
    elif force.building or seat.cp or seat.member_id in summary.totals.builders:
        left = f"You have {number(seat.cp_left)} CP to spend." if seat.cp else "Roll the designs, then finish."
        yield todo(f"Build {force}" if force.building else f"Build your units for {force}", left, "Build")


def _upkeep(summary: Summary, member: Member) -> Iterator[Todo]:
    force, totals = summary.force, summary.totals
    todo = partial(Todo, routine=True, rank=Rank.UPKEEP, force=force)
    if totals.jobs:
        cost = f"All of it would cost {totals.repair_bill:,} {summary.rules.economy.money}."
        yield todo("repair", "Repair, rearm and heal", cost, "Repairs", force.url("repairs"))
    if idle := next((unit for owner, unit in totals.crewless.items() if owner in (member.pk, None)), None):
        yield todo("people", f"{idle.name} has no crew", "Assign a spare crew, or hire one.", "Crew it", idle.path)


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    seats = situation.seats_of(member)
    for force in situation.forces_of(member):
        summary = situation.read(summaries_in)[force.pk]
        if not any(covers(request, member.pk) for request in _submitted(situation, force)):
            yield from _building(summary, seats[force.pk])
        if force.active and not force.in_battle and not force.debt:
            yield from _upkeep(summary, member)


def fill_card(situation: Situation, card: ForceCard) -> None:
    force, summary = card.force, situation.read(summaries_in)[card.force.pk]
    totals = summary.totals
    if summary.rules.economy.has_fp:
        card.figures.append(Figure("FP", totals.fp))
    card.figures.append(Figure("Ready", totals.ready, totals.accepted + totals.planned))
    if force.stage == Force.Stage.DISBANDED:
        card.state = "Disbanded"
    elif force.building:
        card.state, card.tone = "Waiting for a GM" if _submitted(situation, force) else "Being built", "info"
    elif force.in_battle:
        card.state, card.tone = f"In {force.in_battle}", "accent"
    elif force.debt:
        card.state, card.tone = "Forced sale" if summary.must_sell else "In debt", "bad"
    else:
        card.state, card.tone = "Between tracks" if "tracks" in situation.campaign.playing else "Ready", "good"
