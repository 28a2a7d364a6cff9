"""One membership check behind every lookup, for pages and the API alike. A stranger gets 404."""

from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, OuterRef, QuerySet, Subquery, UUIDField
from django.http import Http404

from accounts.models import User
from campaigns.core.deadlines import catch_up
from campaigns.core.models import Force, Member, Notice, Row, Seat

R = TypeVar("R", bound=Row)


@cache
def _members() -> QuerySet[Member]:
    """Only ever filtered further, so every request can start from the same one."""
    seats = Seat.objects.filter(member=OuterRef("pk")).exclude(force__stage=Force.Stage.DISBANDED)
    members = Member.objects.filter(present=True).select_related("campaign").order_by()
    notices = Notice.objects.filter(member=OuterRef("pk")).order_by().values("member").annotate(all=Count("pk"))
    own_force = Subquery(seats.values("force")[:1], UUIDField())
    # The model declares both, with their defaults.
    facts: dict[str, Any] = {"own_force_id": own_force, "notice_count": Subquery(notices.values("all"))}
    return members.annotate(**facts)


def member_of(user: User | AnonymousUser, campaign_id: UUID) -> Member:
    """The member, with `campaign` loaded and `own_force_id` naming the first force that they still play,
    and `notice_count`. Any deadline that has passed takes effect first."""
    found = list(_members().filter(campaign=campaign_id, user=user.pk)) if user.pk else []
    if not found:
        raise Http404
    member = found[0]
    if isinstance(user, User):
        catch_up(member.campaign, user)
    return member


def row_in(member: Member, rows: type[R] | QuerySet[R], pk: UUID) -> R:
    every = rows if isinstance(rows, QuerySet) else rows.objects.all()
    found = list(every.filter(campaign=member.campaign_id, pk=pk).order_by()[:1])
    if not found:
        raise Http404
    return found[0]


def commands(member: Member, force: Force) -> bool:
    """Whether to offer the member this force's actions."""
    if not member.plays or force.stage == Force.Stage.DISBANDED:
        return False
    if member.is_gm or member.own_force_id == force.pk:
        return True
    return Seat.objects.filter(force=force, member=member).exists()


def speaks_for_any(member: Member, force_ids: Iterable[UUID]) -> bool:
    """Whether they are a GM, or play one of these forces, even one that has disbanded."""
    return member.is_gm or (member.plays and Seat.objects.filter(member=member, force__in=force_ids).exists())


def players(force: Force) -> list[Member]:
    seats = Seat.objects.filter(force=force).select_related("member")
    return [seat.member for seat in seats if seat.member.plays]
