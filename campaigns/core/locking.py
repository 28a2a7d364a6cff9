"""A campaign's lock, and the writes under it that leave no journal entry."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.db import models, transaction
from django.http import Http404

from campaigns.core.changes import tell_workers
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Campaign

# An archived campaign can still be reopened, left, and closed to outsiders.
WHILE_ARCHIVED = ("campaign.reopen", "member.leave", "member.reset", "story.unpublish", "campaign.abandon")


class Archived(Forbidden, PermissionDenied):
    """A page that expects no refusal answers it with 403."""


class Deleted(Conflict, Http404):
    """The campaign went while this request waited for its lock."""


def require_unarchived(campaign: Campaign, kind: str = "") -> None:
    if campaign.archived_at and kind not in WHILE_ARCHIVED:
        raise Archived(f"{campaign} is archived, so nothing in it can change. A GM can reopen it.")


def lock(campaign: Campaign) -> Campaign:
    """The campaign as it is now, held until the transaction ends. SQLite's whole database is held from its start."""
    try:
        return Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
    except Campaign.DoesNotExist:
        raise Deleted("This campaign has been deleted.") from None


@contextmanager
def unjournaled(campaign: Campaign) -> Iterator[Campaign]:
    """For drafts: takes the lock and advances the counter, but leaves no entry."""
    with transaction.atomic():
        locked = lock(campaign)
        require_unarchived(locked)
        yield locked
        locked.counter += 1
        models.Model.save(locked, update_fields=["counter", "wake_at"])
        tell_workers(locked)


def mark_noticed(locked: Campaign, number: int) -> None:
    locked.noticed_entry = number
    models.Model.save(locked, update_fields=["noticed_entry"])
