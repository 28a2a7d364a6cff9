"""The standings, posted once a run of results has ended."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaigns.battles.models import Battle
from campaigns.battles.report import Holder
from campaigns.contracts.selectors import net_worths, records
from campaigns.core.discord import plain
from campaigns.core.letters import queue_posts, working_webhook
from campaigns.core.locking import Deleted, lock
from campaigns.core.models import Campaign, Force, Webhook
from campaigns.core.models.notices import Topic
from campaigns.core.news import headline
from campaigns.news.models import Coverage
from rules.names import count

# A night's tables finish one after another, and the channel wants one table of standings.
QUIET = timedelta(minutes=20)
MOST_RANKED = 20


def _by_net_worth(campaign: Campaign) -> Iterator[str]:
    tally, worth = records(campaign), {force: each.whole for force, each in net_worths(campaign).items()}
    for force in sorted(worth, key=lambda force: -worth[force]):
        won, lost = tally[force.pk]
        yield f"{force}: worth {worth[force]:,} C-bills; succeeded in {won} of {count(won + lost, 'contract')}"


def _by_fields_held(campaign: Campaign) -> Iterator[str]:
    """The warchest, less any debt, breaks a tie."""
    fought: Counter[UUID] = Counter()
    held: Counter[UUID] = Counter()
    settled = Battle.objects.filter(campaign=campaign, status=Battle.Status.SETTLED)
    for force_id, opponent, holder in settled.values_list("force", "opponent", "report__holder"):
        fought.update([force_id, opponent])
        if holder != Holder.NEITHER:
            held[force_id if holder == Holder.US else opponent] += 1
    forces = Force.objects.filter(campaign=campaign, stage=Force.Stage.ACTIVE, raised=False)
    for force in sorted(forces, key=lambda force: (-held[force.pk], force.debt - force.wp)):
        purse = f"{force.wp:,} WP" + f", owes {force.debt:,}" * bool(force.debt)
        yield f"{force}: held the field in {held[force.pk]} of {count(fought[force.pk], 'battle')}; {purse}"


def standings(hook: Webhook, campaign: Campaign) -> list[str]:
    tracks = campaign.rules.economy.has_tracks
    ranked = list(_by_fields_held(campaign) if tracks else _by_net_worth(campaign))[:MOST_RANKED]
    head = headline(hook, "Standings", campaign.url("forces" if tracks else "standings"))
    return [head, *(f"{place}. {plain(line)}" for place, line in enumerate(ranked, 1))] if ranked else []


def post_due_standings() -> None:
    due = Coverage.objects.filter(standings_at__lte=timezone.now())
    for coverage in due.select_related("campaign"):
        with suppress(Deleted), transaction.atomic():
            campaign = lock(coverage.campaign)
            hook = working_webhook(campaign)
            mine = due.filter(pk=coverage.pk).update(standings_at=None)
            if mine and hook and hook.hears(Topic.STANDINGS) and not campaign.archived_at:
                queue_posts(hook, standings(hook, campaign))
