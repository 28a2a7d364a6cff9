"""How the workers of every server learn that a campaign has changed."""

from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Count
from django.utils import timezone

from campaigns.core.models import Campaign, Member

CHANNEL = "warchest_changes"
# The header in which a view hands an `Admission` to the server, as JSON.
ADMITTED = "Warchest-Admitted"


class Version(NamedTuple):
    """When any of it moves, an open page may have something to fetch."""

    counter: int
    noticed_entry: int
    # A deadline has passed, which the next request will act on.
    overdue: bool


class Admission(NamedTuple):
    """Who may listen to a campaign, and from when on."""

    campaign_id: UUID
    member_id: UUID
    version: Version
    notices: int


def _notify(campaign_id: UUID) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, str(campaign_id)])


def tell_workers(campaign: Campaign) -> None:
    """After the commit, since PostgreSQL commits transactions that notify one at a time. On SQLite they just look."""
    if connection.vendor == "postgresql":
        transaction.on_commit(lambda: _notify(campaign.pk), robust=True)


def version_of(campaign: Campaign) -> Version:
    overdue = bool(campaign.wake_at and campaign.wake_at <= timezone.now())
    return Version(campaign.counter, campaign.noticed_entry, overdue)


def versions(campaign_ids: Collection[UUID]) -> dict[UUID, Version]:
    campaigns = Campaign.objects.filter(pk__in=campaign_ids).only("counter", "noticed_entry", "wake_at")
    return {campaign.pk: version_of(campaign) for campaign in campaigns}


def notices_in(campaign_ids: Collection[UUID]) -> dict[UUID, int]:
    """For each member who is still in these campaigns: how many things wait for them."""
    members = Member.objects.filter(campaign__in=campaign_ids, present=True).order_by()
    return dict(members.values_list("pk").annotate(Count("notices")))
