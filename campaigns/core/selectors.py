"""Reads of the journal, the ledger and the requests that wait."""

import re
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet, Sum

from campaigns.core.models import Approval, Campaign, Category, Currency, Entry, Force, Line, Member, Seat, Touch
from campaigns.core.models.journal import in_units

LATEST_ENTRIES = 8
SPENDING = (
    Category.CONSTRUCTION,
    Category.TRACK,
    Category.CONTRACT,
    Category.REPAIR,
    Category.REFIT,
    Category.TRAINING,
    Category.MARKET,
    Category.HIRING,
)


def entries(campaign: Campaign | UUID) -> QuerySet[Entry]:
    """Newest first, without the snapshots or the workings."""
    return Entry.objects.filter(campaign=campaign).defer("changes", "workings", "notes", "grave_notes")


def latest_entries(campaign_id: UUID) -> list[Entry]:
    return list(entries(campaign_id)[:LATEST_ENTRIES])


def history_of(campaign: Campaign, subject: UUID) -> QuerySet[Entry]:
    return entries(campaign).filter(pk__in=Touch.objects.filter(subject=subject, changed=True).values("entry"))


def holds(field: str, text: str) -> Q:
    """In either case. Beyond ASCII, SQLite cannot fold case, nor can PostgreSQL in every locale."""
    if text.isascii():
        return Q((f"{field}__icontains", text))
    cases = (sorted({letter, letter.lower(), letter.upper()}) for letter in text)
    return Q((f"{field}__regex", "".join(f"(?:{'|'.join(map(re.escape, each))})" for each in cases)))


def _about(campaign: Campaign, topic: str) -> Q:
    """The answer to a request is about what was asked, since that is where the thing is done."""
    if topic == "dice":
        return Q(rolled=True)
    requests = Approval._base_manager.filter(campaign=campaign, kind__startswith=topic).values("pk")
    touching = Touch.objects.filter(subject__in=requests).values("entry")
    return Q(kind__startswith=topic) | Q(kind__startswith="request", pk__in=touching)


def journal(
    campaign: Campaign, *, force: Force | None = None, member: Member | None = None, topic: str = "", text: str = ""
) -> QuerySet[Entry]:
    found = history_of(campaign, force.pk) if force else entries(campaign)
    if member:
        found = found.filter(user=member.user_id)
    if topic:
        found = found.filter(_about(campaign, topic))
    return found.filter(holds("summary", text) | holds("reason", text)) if text else found


def ledger(campaign: Campaign, *, text: str = "", **equal: object) -> QuerySet[Line]:
    lines = Line.objects.filter(campaign=campaign, **equal).order_by("-id")
    return lines.filter(holds("label", text)) if text else lines


def totals(lines: QuerySet[Line]) -> list[tuple[str, Fraction]]:
    sums = dict(lines.order_by().values_list("currency").annotate(total=Sum("amount")))
    return [(currency.label, in_units(currency, sums[currency])) for currency in Currency if currency in sums]


@dataclass(frozen=True)
class Spender:
    seat: Seat
    spent: dict[str, Fraction]


def _spending(force_id: UUID) -> QuerySet[Line, Any]:
    lines = Line.objects.filter(force=force_id, category__in=SPENDING).exclude(currency=Currency.DEBT).order_by()
    return lines.values_list("member", "currency").annotate(total=Sum("amount"))


def seats_in(*force_ids: UUID) -> list[Seat]:
    return list(Seat.objects.filter(force__in=force_ids).select_related("member"))


def spending_by_player(force: Force) -> list[Spender]:
    spent: dict[UUID | None, dict[str, Fraction]] = defaultdict(
        lambda: dict.fromkeys(("cp", "wp", "sp", "cbills"), Fraction(0))
    )
    for member_id, currency, amount in _spending(force.pk):
        spent[member_id][currency] = -in_units(currency, amount)
    return [Spender(seat, spent[seat.member_id]) for seat in seats_in(force.pk)]


def waiting_requests(campaign: Campaign | UUID) -> QuerySet[Approval]:
    return Approval.objects.filter(campaign=campaign, status=Approval.Status.WAITING).select_related("force", "asker")


def requests_of(campaign_id: UUID, force_id: UUID, kind: str) -> list[Approval]:
    """The force's waiting requests whose kind starts so."""
    return list(waiting_requests(campaign_id).filter(force=force_id, kind__startswith=kind))
