"""The API's reads of a campaign's people and books."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, QueryDict
from django.urls import reverse
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import CharField, DateTimeField, UUIDField

from campaigns.core import selectors
from campaigns.core.api.campaigns import EntryOut
from campaigns.core.api.reading import Reads
from campaigns.core.api.shapes import Figure, Working, ids, shape, texts
from campaigns.core.errors import GMS_ONLY, Forbidden
from campaigns.core.models import Approval, Entry, Invitation, Line, Member, Seat
from campaigns.core.views.filters import LedgerFilter

urlpatterns = reads = Reads()


MemberOut = shape("Member", id=UUIDField(), name=CharField(), role=CharField(), forces=ids())


@reads.paged("people/", "People", MemberOut)
def people(member: Member) -> list[dict[str, Any]]:
    """The members."""
    forces = defaultdict(list)
    for seat in Seat.objects.filter(campaign=member.campaign):
        forces[seat.member_id].append(seat.force_id)
    present = Member.objects.filter(campaign=member.campaign, present=True)
    return [vars(each) | {"forces": forces[each.pk]} for each in present]


def require_gm(member: Member) -> None:
    if not member.is_gm:
        raise Forbidden(GMS_ONLY)


InvitationOut = shape(
    "Invitation",
    id=UUIDField(),
    role=CharField(),
    force=UUIDField(source="force_id", allow_null=True),
    page=CharField(help_text="The path at which to join."),
)


@reads.paged("invitations/", "People", InvitationOut)
def invitations(member: Member) -> list[dict[str, Any]]:
    """The open invitations, for a GM."""
    require_gm(member)
    found = Invitation.objects.filter(campaign=member.campaign, revoked=False)
    return [vars(each) | {"page": reverse("join", args=[each.token])} for each in found]


RequestOut = shape(
    "Approval",
    id=UUIDField(),
    force=UUIDField(source="force_id"),
    asker=UUIDField(source="asker_id"),
    kind=CharField(),
    summary=CharField(),
    status=CharField(help_text="`waiting`, `granted`, `declined`, `withdrawn` or `lapsed`."),
    awaited=ids(help_text="The members whose consent is missing. A GM can always answer."),
    workings=Working(source="worked", many=True),
    notes=texts(),
)


@reads.paged("requests/", "Journal", RequestOut, waiting="With this, only those that wait.")
def requests(member: Member, query: QueryDict) -> QuerySet[Approval]:
    """Requests, newest first."""
    found = Approval.objects.filter(campaign=member.campaign).order_by("-created_at")
    return found.filter(status=Approval.Status.WAITING) if "waiting" in query else found


class WholeEntry(EntryOut):
    workings = Working(source="worked", many=True)

    class Meta(EntryOut.Meta):
        fields = [*EntryOut.Meta.fields, "workings"]


@reads.one("journal/<uuid:entry_id>/", "Journal", WholeEntry)
def entry(member: Member, entry_id: UUID) -> Entry:
    """An entry, with its workings."""
    found = Entry.objects.filter(campaign=member.campaign, pk=entry_id).defer("changes").prefetch_related("rolls")
    if not found:
        raise Http404
    return found[0]


LineOut = shape(
    "LedgerLine",
    entry=UUIDField(source="entry_id"),
    created_at=DateTimeField(source="entry.created_at"),
    force=UUIDField(source="force_id"),
    member=UUIDField(source="member_id", allow_null=True),
    currency=CharField(),
    amount=Figure(source="moved"),
    balance=Figure(source="left"),
    category=CharField(),
    label=CharField(),
)


@reads.paged(
    "ledger/",
    "Journal",
    LineOut,
    force="A force's id.",
    member="A member's id.",
    currency="Such as `wp`.",
    category="Such as `repair`.",
    text="Words in the label.",
)
def ledger(member: Member, query: QueryDict) -> QuerySet[Line]:
    """The ledger, newest first."""
    form = LedgerFilter(query, member.campaign)
    if not form.is_valid():
        raise ValidationError({name: list(map(str, errors)) for name, errors in form.errors.items()})
    lines = selectors.ledger(member.campaign, **form.chosen()).select_related("entry")
    return lines.defer("entry__changes", "entry__workings", "entry__notes")
