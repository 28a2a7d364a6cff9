"""Giving forces their tables: by hand, from the answers, or by pairing a league night."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from campaigns.battles.models import Battle
from campaigns.contracts.league import Pairs
from campaigns.contracts.making import pair_companies
from campaigns.contracts.models import Party
from campaigns.core.action import action
from campaigns.core.errors import Conflict, NothingAsked
from campaigns.core.models import Campaign, Force, Member, Seat
from campaigns.core.operation import Can, Operation
from campaigns.nights.actions import club_zone, require_on
from campaigns.nights.models import BROUGHT, Night, NightTable, Reply
from campaigns.nights.selectors import forces_coming, upcoming
from rules.names import count, listed
from rules.refusal import Refusal

MOST_TABLES = 40
# Pairing from the contracts' board is for a league night that starts within this time.
NEAR = timedelta(days=7)


def _ids(forces: Sequence[Force]) -> list[str]:
    return list(dict.fromkeys(str(force.pk) for force in forces))


def _seat(op: Operation, night: Night, table: NightTable | None, ours: list[str], theirs: list[str]) -> NightTable:
    """The forces leave any other table, and one that is left empty goes."""
    others = [each for each in op.rows(NightTable, night=night) if each != table]
    for other in others:
        sides = [[pk for pk in side if pk not in ours + theirs] for side in (other.forces, other.opponents)]
        if any(sides):
            op.save(other, forces=sides[0] or sides[1], opponents=sides[1] if sides[0] else [])
        else:
            op.retire(other)
    taken = {other.number for other in others if not other.retired}
    table = table or NightTable(night=night, number=min(set(range(1, len(taken) + 2)) - taken))
    return op.save(table, forces=ours, opponents=theirs)


def _words(forces: Sequence[Force], opponents: Sequence[Force]) -> str:
    return " against ".join(listed(map(str, dict.fromkeys(side))) for side in (forces, opponents) if side)


@action("night.table", needs=Can.GM)
def set_table(
    op: Operation,
    *,
    night: Night,
    forces: Sequence[Force],
    opponents: Sequence[Force] = (),
    in_hand: Collection[str] = (),
    table: NightTable | None = None,
) -> None:
    """Adds a table, or changes the one that is given."""
    require_on(night)
    if table and table.night_id != night.pk:
        raise Conflict("That table belongs to another night.")
    if not forces:
        raise Refusal("Tick the force that plays at this table.", field="forces")
    if both := [force.name for force in opponents if force in forces]:
        raise Refusal(f"{listed(both)} cannot play on both sides.", field="opponents")
    if not table and len(op.rows(NightTable, night=night)) >= MOST_TABLES:
        raise Refusal(f"A night has {MOST_TABLES} tables at most.")
    table = _seat(op, night, table, _ids(forces), _ids(opponents))
    op.save(table, in_hand=[str(need) for need in BROUGHT if need in in_hand])
    if not op.changes:
        raise NothingAsked()
    summary = f"{op.member} set table {table.number} of {night}: {_words(forces, opponents)}"
    op.record(summary, page=night.path, id=str(table.pk))


@action("night.table", needs=Can.GM)
def remove_table(op: Operation, *, table: NightTable) -> None:
    night = op.get(Night, table.night_id)
    op.retire(table)
    op.record(f"{op.member} removed table {table.number} of {night}", page=night.path)


def _sides(op: Operation, force: Force) -> tuple[list[UUID], list[UUID]]:
    """Whom its open battle or its contract already puts beside it and against it."""
    battles = [battle for status in Battle.OPEN for battle in op.rows(Battle, status=status)]
    if own := next((battle for battle in battles if force.pk in battle.sides), None):
        fight = [battle for battle in battles if battle.fight_id == own.fight_id]
        return [battle.force_id for battle in fight], [battle.opponent_id for battle in fight if battle.opponent_id]
    for party in op.rows(Party, force=force, open=True):
        if len(parties := [each for each in op.rows(Party, open=True) if each.contract_id == party.contract_id]) == 2:
            return [parties[0].force_id], [parties[1].force_id]
    return [force.pk], []


@action("night.seat", needs=Can.GM)
def seat_everyone(op: Operation, *, night: Night) -> None:
    """A table for each force whose player said yes, and that has none."""
    require_on(night)
    coming = {reply.member_id for reply in op.rows(Reply, night=night, answer=Reply.Answer.YES)}
    playing = {member.pk for member in op.rows(Member) if member.plays} & coming
    wanted = {seat.force_id for seat in op.rows(Seat) if seat.member_id in playing}
    made = 0
    for force in op.rows(Force):
        tables = op.rows(NightTable, night=night)
        seated = any(force.pk in table.seated for table in tables)
        if force.active and force.pk in wanted and not seated and len(tables) < MOST_TABLES:
            ours, theirs = ([op.get(Force, pk) for pk in side] for side in _sides(op, force))
            op.note(f"{_seat(op, night, None, _ids(ours), _ids(theirs))}: {_words(ours, theirs)}.")
            made += 1
    if not made:
        raise Conflict("Every force whose player said yes has a table. Add others one table at a time.")
    op.record(f"{op.member} set {count(made, 'table')} for {night} on {night.day}", page=night.path)


def _seat_pairs(op: Operation, night: Night, pairs: Pairs) -> None:
    for one, other in pairs:
        _seat(op, night, None, _ids([one]), _ids([other]))


@action("night.pair", needs=Can.GM)
def pair_night(op: Operation, *, night: Night, forces: Sequence[Force], size: str, minutes: int | None = None) -> None:
    require_on(night)
    if not night.league:
        raise Conflict(f"{night} is not a league night.")
    _seat_pairs(op, night, pairs := pair_companies(op, forces, size, minutes))
    op.record(f"{op.member} paired {night} on {night.day}: {count(len(pairs), 'contract')}", page=night.path)


def _near_league_night(campaign: Campaign) -> Night | None:
    horizon = timezone.now() + NEAR
    return next((night for night in upcoming(campaign) if night.league and night.starts_at < horizon), None)


def coming_to_league_night(campaign: Campaign) -> set[UUID] | None:
    night = _near_league_night(campaign)
    return forces_coming(night) if night and Reply.objects.filter(night=night).exists() else None


def host_league_night(op: Operation, pairs: Pairs) -> None:
    """With none planned, a league night starts now."""
    if planned := _near_league_night(op.campaign):
        night = op.get(Night, planned.pk)
    else:
        start, zone = op.now.replace(second=0, microsecond=0), club_zone(op.rows(Night))
        night = op.save(Night(title="League night", kind=Night.Kind.LEAGUE, starts_at=start, zone=zone))
    _seat_pairs(op, night, pairs)
    op.outcome.answer["night"] = str(night.pk)
