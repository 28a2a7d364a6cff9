"""Where a force stands, and its next steps: building, upkeep, the market, tracks and battles."""

from collections.abc import Iterator

from campaigns.battles.models import Battle
from campaigns.core.approvals import may_answer
from campaigns.core.force_actions import being_entered
from campaigns.core.models import Approval, Force, Member, Seat
from campaigns.core.todos import Todo
from campaigns.market.models import Search
from campaigns.roster.construction.acceptance import ACCEPT
from campaigns.tracks.position import Position
from rules.names import count, listed
from rules.working import number


def state_of(position: Position, requests: list[Approval]) -> tuple[str, str]:
    """A few words on where the force is, and their tone."""
    force = position.force
    if force.stage == Force.Stage.DISBANDED:
        return "Disbanded", ""
    if force.building:
        asked = any(request.kind == ACCEPT.kind and request.force_id == force.pk for request in requests)
        return "Waiting for a GM" if asked else "Being built", "info"
    if force.in_battle and not (position.current and position.current.battle.name == force.in_battle):
        return f"In {force.in_battle}", "accent"
    if position.current:
        battle = position.current.battle
        words = {
            Battle.Status.DEPLOYING: "Bound for",
            Battle.Status.FIGHTING: "Fighting",
            Battle.Status.FILED: "Reported on",
        }
        return f"{words.get(Battle.Status(battle.status), 'Back from')} {battle}", "accent"
    if position.forced_sale:
        return "Forced sale", "bad"
    return (
        ("In debt", "bad") if force.debt else ("Ready" if position.roster.rules.fortune else "Between tracks", "good")
    )


def _building(position: Position, seat: Seat | None) -> Iterator[Todo]:
    force = position.force
    if being_entered(force):
        yield Todo(
            "force",
            f"Enter {force} as it stands",
            "Add its units and its purse, then finish.",
            "Continue",
            force.url("build"),
        )
    elif force.building or (
        seat and (seat.cp or any(unit.owner_id == seat.member_id for unit in position.roster.planned))
    ):
        left = f"You have {number(seat.cp_left)} CP to spend." if seat and seat.cp else "Roll the designs, then finish."
        left = "Buy its first units, then finish." if position.roster.rules.fortune else left
        yield Todo(
            "force",
            f"Build {force}" if force.building else f"Build your units for {force}",
            left,
            "Build",
            force.url("build"),
        )


def _battle(battle: Battle, member: Member) -> Iterator[Todo]:
    if battle.status == Battle.Status.DEPLOYING:
        yield Todo("battle", f"Deploy to {battle}", "Choose the units that go.", "Deploy", battle.url("deploy"))
    elif battle.status == Battle.Status.FIGHTING and battle.filed_by_id:
        why = f"“{battle.dispute}”" if battle.dispute else "Mend it, and file it again."
        yield Todo("alert", f"The report of {battle} is back with you", why, "Report", battle.url("report"))
    elif battle.status == Battle.Status.FIGHTING and "table" not in member.campaign.playing:
        yield Todo("battle", f"Fight {battle}", "Afterward, say what happened.", "Report", battle.url("report"))
    elif battle.status == Battle.Status.FIGHTING:
        yield Todo(
            "battle",
            f"Fight {battle}",
            "Track it at the table and the report fills itself in, or just say what happened.",
            "Report",
            battle.url("report"),
            other=("Tracker", battle.url("tracker")),
        )
    elif not member.is_gm:
        yield Todo("clock", f"The report of {battle} is filed", "A GM has yet to confirm it.")


def _offers(searches: list[Search]) -> Iterator[Todo]:
    for search in searches:
        if search.status == Search.Status.OFFERED:
            yield Todo(
                "market", f"{search} is on offer", "Until the force next deploys.", "See the offer", search.url("offer")
            )
        elif search.status == Search.Status.APPROVED:
            yield Todo("dice", "Your roll is approved", f"For {search.label}.", "Roll", search.url("search_roll"))
        elif search.status == Search.Status.FOUND:
            yield Todo(
                "dice", "Roll on your book", f"For {search.label}.", "Enter the design", search.url("search_book")
            )


def _upkeep(position: Position, member: Member) -> Iterator[Todo]:
    force, roster = position.force, position.roster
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


def _next_track(position: Position) -> Todo:
    force = position.force
    path = force.url("force_tracks")
    if not position.next_tracks:
        return Todo("tracks", f"{force} has no next track", "Generate some, or have a GM open one.", "Tracks", path)
    if position.stuck:
        return Todo(
            "alert", f"{force} cannot pay for a track", "Sell something, refit, or disband.", "See the choices", path
        )
    if not position.can_field:
        return Todo(
            "alert", f"{force} has nothing to field", "Repair or crew a unit, or stand down.", "See the choices", path
        )
    names = (
        listed((track.name for track in position.next_tracks), "or")
        if len(position.next_tracks) < 4
        else count(len(position.next_tracks), "track")
    )
    return Todo("tracks", "Choose the next track", f"{names}.", "Tracks", path)


def steps_for(
    position: Position, member: Member, seat: Seat | None, requests: list[Approval], searches: list[Search]
) -> list[Todo]:
    """For someone who plays this force."""
    force = position.force
    if force.stage == Force.Stage.DISBANDED:
        return []
    requests = [request for request in requests if request.force_id == force.pk]
    steps = [] if any(request.kind == ACCEPT.kind for request in requests) else list(_building(position, seat))
    if position.forced_sale:
        steps.append(
            Todo(
                "alert",
                f"{force} owes {force.debt:,} {member.campaign.owed_in}",
                "Your SP and C-bills cover it."
                if position.roster.funds >= force.debt
                else "It must sell until that is repaid.",
                *(
                    ("Convert", force.url("convert"))
                    if position.roster.funds >= force.debt
                    else ("Sell", force.url("sell"))
                ),
            )
        )
    elif force.active:
        if not force.in_battle and not force.debt:
            steps += [
                *_offers([search for search in searches if search.force_id == force.pk]),
                *_upkeep(position, member),
            ]
        if position.current:
            steps += _battle(position.current.battle, member)
        elif not (
            member.campaign.fortune or force.in_battle or any(each.kind.startswith("track.") for each in requests)
        ):
            steps.append(_next_track(position))
    for request in requests:
        if not may_answer(member, request) or request.asker_id == member.pk:
            whom = "a partner or a GM" if request.by_consent else "a GM"
            steps.append(Todo("clock", f"Waiting for {whom}", f"{force} asks to {request}.", "View", request.path))
    return steps


def steps_for_a_gm(positions: list[Position]) -> Iterator[Todo]:
    for position in positions:
        force, current = position.force, position.current
        if current and current.battle.status == Battle.Status.FILED:
            detail = f"{force} has filed its report. Confirm it, or correct it."
            yield Todo("battle", f"Report of {current.battle}", detail, "Review", current.battle.url("report"))
        elif force.active and not current and not position.next_tracks and position.tracks:
            yield Todo(
                "tracks",
                f"{force} has no next track",
                "Generate some, open one, or let its story end.",
                "Tracks",
                force.url("force_tracks"),
            )
