"""Deadlines need no worker: the first request after one acts on it."""

from contextlib import suppress

from django.utils import timezone

from accounts.models import User
from campaigns.core.call import Call
from campaigns.core.errors import Conflict
from campaigns.core.features import provided
from campaigns.core.locking import unjournaled
from campaigns.core.models import Campaign
from campaigns.core.watchers import Deadline, Watcher


def _pending(campaign: Campaign) -> list[Deadline]:
    return [deadline for watcher in provided(Watcher) for deadline in watcher.deadlines(campaign)]


def catch_up(campaign: Campaign, user: User) -> None:
    """The alarm is set anew only at the end, so whatever stops this halfway leaves the rest to the next request."""
    if not campaign.wake_at or campaign.wake_at > timezone.now() or campaign.archived_at:
        return
    for deadline in _pending(campaign):
        if deadline.at <= timezone.now():
            # Someone else may have looked at the same moment.
            with suppress(Conflict):
                deadline.act(Call(campaign, user))
    with unjournaled(campaign) as locked:
        locked.wake_at = min((deadline.at for deadline in _pending(locked)), default=None)
    campaign.refresh_from_db()
