"""One membership check behind every lookup, for pages and the API alike. A stranger gets 404."""

from typing import TypeVar
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, OuterRef, QuerySet, Subquery, UUIDField
from django.http import Http404
from django.utils import timezone

from accounts.models import User
from campaigns.core.models import Force, Member, Notice, Row, Seat
from campaigns.core.watchers import WATCHERS

R = TypeVar("R", bound=Row)


def member_of(user: User | AnonymousUser, campaign_id: UUID) -> Member:
    """The member, with `campaign` loaded and `own_force_id` naming the first force that they still play,
    and `notice_count`. Any deadline that has passed takes effect first."""
    seats = Seat.objects.filter(member=OuterRef("pk")).exclude(force__stage=Force.Stage.DISBANDED)
    members = Member.objects.filter(campaign=campaign_id, user=user.pk, present=True).select_related("campaign")
    notices = Notice.objects.filter(member=OuterRef("pk")).order_by().values("member").annotate(all=Count("pk"))
    own_force = Subquery(seats.values("force")[:1], UUIDField())
    member = members.annotate(own_force_id=own_force, notice_count=Subquery(notices.values("all"))).first()
    if member is None:
        raise Http404
    wake_at = member.campaign.wake_at
    if wake_at and wake_at <= timezone.now() and not member.campaign.archived_at and isinstance(user, User):
        for watcher in WATCHERS:
            watcher.overdue(member.campaign, user)
        member.campaign.refresh_from_db()
    return member


def row_in(member: Member, rows: type[R] | QuerySet[R], pk: UUID) -> R:
    queryset = rows if isinstance(rows, QuerySet) else rows.objects.all()
    row = queryset.filter(campaign=member.campaign_id, pk=pk).first()
    if row is None:
        raise Http404
    return row


def commands(member: Member, force: Force) -> bool:
    """Whether to offer the member this force's actions."""
    if not member.plays or force.stage == Force.Stage.DISBANDED:
        return False
    if member.is_gm or getattr(member, "own_force_id", None) == force.pk:
        return True
    return Seat.objects.filter(force=force, member=member).exists()


def players(force: Force) -> list[Member]:
    seats = Seat.objects.filter(force=force).select_related("member")
    return [seat.member for seat in seats if seat.member.plays]
