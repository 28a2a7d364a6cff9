"""The campaign, its people and its books."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, QueryDict
from django.urls import reverse
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField, UUIDField

from campaigns.catalogue.api import DesignSerializer
from campaigns.catalogue.imported_tables import filed_tables
from campaigns.catalogue.models import AssignmentTable, Design
from campaigns.catalogue.selectors import designs_in, matching
from campaigns.core import selectors
from campaigns.core.api import EntryOut
from campaigns.core.errors import GMS_ONLY, Forbidden
from campaigns.core.models import Approval, Entry, Invitation, Line, Member, NoMail, Seat
from campaigns.core.seals import forces_played
from campaigns.core.todos import Todo
from campaigns.core.views.filters import LedgerFilter
from campaigns.home.situation import Situation
from campaigns.hub.api.reading import Reads
from campaigns.hub.api.shapes import Figure, Working, call_at, call_field, ids, shape, texts
from campaigns.reference.tables import tables_of
from campaigns.story.models import Award, PublicLink, WriteUp
from campaigns.transfer.models import Claim

urlpatterns = reads = Reads()
SETTINGS = ("typed_dice", "own_tables", "auto_approve", "allow_unofficial")

MemberOut = shape("Member", id=UUIDField(), name=CharField(), role=CharField(), forces=ids())
CampaignOut = shape(
    "OneCampaign",
    id=UUIDField(),
    name=CharField(),
    year=IntegerField(),
    economy=CharField(help_text="`chaos` or `fortune`."),
    counter=IntegerField(help_text="Advances with every change. Poll it."),
    **{name: BooleanField() for name in SETTINGS},
    archived_at=DateTimeField(allow_null=True),
    you=MemberOut(),
    mail=BooleanField(help_text="Whether you get mail from it."),
    public_story=CharField(allow_null=True, help_text="The path of its story, while that is public."),
)


@reads.one("", "Campaign", CampaignOut)
def home(member: Member) -> dict[str, Any]:
    """A campaign, and your place in it."""
    link = PublicLink.objects.filter(campaign=member.campaign).first()
    return vars(member.campaign) | {
        "you": vars(member) | {"forces": sorted(forces_played(member))},
        "mail": not NoMail.objects.filter(member=member).exists(),
        "public_story": link and link.path,
    }


StepOut = shape(
    "NextStep",
    title=CharField(),
    detail=CharField(),
    button=CharField(),
    due=BooleanField(help_text="It waits for you. Otherwise it waits for others, or can be done at any time."),
    deadline=DateTimeField(allow_null=True),
    page=CharField(source="path"),
    call=call_field(),
)


@reads.paged("waiting/", "Campaign", StepOut)
def waiting(member: Member) -> list[dict[str, Any]]:
    """What waits for you.
    The requests that you can answer, and then the next steps on your home page."""
    if member.campaign.archived_at:
        return []
    now = Situation(member.campaign)
    asked = [Todo("", f"{r.force} asks to {r}", f"Asked by {r.asker}.", "Answer", r.path) for r in now.queue(member)]
    return [
        asdict(step)
        | {"due": bool(step.path) and step.icon != "clock" and not step.routine}
        | {"call": call_at(step.path) if step.path else None}
        for step in (*asked, *now.steps(member))
    ]


RuleOut = shape(
    "Rule",
    table=CharField(),
    key=CharField(),
    label=CharField(),
    value=Figure(source="figure.value"),
    default=Figure(source="default.value"),
    mark=CharField(source="figure.mark", help_text="`house` for a house rule."),
)


@reads.paged("rules/", "Campaign", RuleOut, changed="With this, only the house rules.")
def rules(member: Member, query: QueryDict) -> list[dict[str, Any]]:
    """Every figure of the campaign's rules."""
    rows = ((table, row) for table in tables_of(member.campaign.rules) for row in table.rows)
    return [vars(row) | {"table": table.name} for table, row in rows if row.changed or "changed" not in query]


@reads.paged("people/", "People", MemberOut)
def people(member: Member) -> list[dict[str, Any]]:
    """The members."""
    forces = defaultdict(list)
    for seat in Seat.objects.filter(campaign=member.campaign):
        forces[seat.member_id].append(seat.force_id)
    present = Member.objects.filter(campaign=member.campaign, present=True)
    return [vars(each) | {"forces": forces[each.pk]} for each in present]


def _require_gm(member: Member) -> None:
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
    _require_gm(member)
    found = Invitation.objects.filter(campaign=member.campaign, revoked=False)
    return [vars(each) | {"page": reverse("join", args=[each.token])} for each in found]


ClaimOut = shape("Claim", id=UUIDField(), name=CharField(source="member.name"), page=CharField(source="link"))


@reads.paged("places/", "People", ClaimOut)
def claims(member: Member) -> QuerySet[Claim]:
    """The places in an imported campaign that wait to be claimed, for a GM."""
    _require_gm(member)
    return Claim.objects.filter(campaign=member.campaign).select_related("member")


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


@reads.paged("designs/", "Designs and files", DesignSerializer, search="A name or a part of one.")
def campaign_designs(member: Member, query: QueryDict) -> QuerySet[Design]:
    """The designs that this campaign may use."""
    return matching(designs_in(member.campaign), query.get("search", ""))


TableOut = shape("ImportedTable", id=UUIDField(), title=CharField(), year=IntegerField(allow_null=True))


@reads.paged("designs/tables/imported/", "Designs and files", TableOut)
def imported_tables(member: Member) -> QuerySet[AssignmentTable]:
    """The imported assignment tables."""
    return filed_tables(member.campaign).defer("entries", "names").order_by("title", "key")


WriteUpOut = shape(
    "WriteUp",
    id=UUIDField(),
    battle=UUIDField(source="about"),
    author=UUIDField(source="author_id"),
    voice=CharField(),
    text=CharField(help_text="Markdown."),
)


@reads.paged("story/write-ups/", "Story", WriteUpOut)
def write_ups(member: Member) -> QuerySet[WriteUp]:
    """The players' accounts of their battles."""
    return WriteUp.objects.filter(campaign=member.campaign).exclude(text="")


AwardOut = shape("Award", id=UUIDField(), crew=UUIDField(source="crew_id"), title=CharField(), citation=CharField())


@reads.paged("awards/", "Story", AwardOut)
def awards(member: Member) -> QuerySet[Award]:
    """The awards that a GM has bestowed."""
    return Award.objects.filter(campaign=member.campaign)
