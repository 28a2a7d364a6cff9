"""Gathers the news for the channel."""

from collections.abc import Iterator, Sequence

from django.utils import timezone

from campaigns.core import discord
from campaigns.core.models import Campaign, Entry, Touch, Webhook
from campaigns.core.models.notices import Topic
from campaigns.core.news import Post, headline
from campaigns.core.notice_actions import connect_discord
from campaigns.news.actions import post_standings
from campaigns.news.models import Coverage
from campaigns.news.standings import QUIET, standings
from campaigns.news.stories import RESULTS, STORIES
from campaigns.nights.selectors import upcoming


def _next_night(hook: Webhook, campaign: Campaign, coverage: Coverage) -> Iterator[Post]:
    """Whenever it is another than the channel last heard of. So a series is told one night at a time."""
    night = next(iter(upcoming(campaign)), None)
    if not night:
        coverage.night, coverage.night_text = None, ""
    elif night.starts_at > timezone.now():
        place = discord.plain(f", at {night.place}") if night.place else ""
        text = f"{discord.timestamp(night.starts_at)}{place}"
        if (coverage.night, coverage.night_text) != (night.pk, text):
            lead = "Moved" if coverage.night == night.pk else "Next game night"
            coverage.night, coverage.night_text = night.pk, text
            planning = Touch.objects.filter(subject=night.pk).order_by("entry__number")
            number = planning.values_list("entry__number", flat=True).first()
            yield Post(Topic.NIGHTS, [headline(hook, f"{lead}: {night}", night.path), text], number)


def report(hook: Webhook, campaign: Campaign, entries: Sequence[Entry]) -> list[Post]:
    coverage, _ = Coverage.objects.get_or_create(campaign=campaign)
    kinds = {entry.kind for entry in entries}
    # An undo restores fields, which is no death or promotion. Nor is anything else that cannot be undone.
    posts = [post for entry in entries if not entry.final for story in STORIES for post in story(hook, entry)]
    if connect_discord.kind in kinds:
        coverage.night = None
    if hook.hears(Topic.NIGHTS):
        posts += _next_night(hook, campaign, coverage)
    undone = Entry.objects.filter(undone_by__in=[entry for entry in entries if entry.final], kind__in=RESULTS)
    if post_standings.kind in kinds:
        coverage.standings_at = None
        posts.append(Post(Topic.STANDINGS, standings(hook, campaign)))
    elif not kinds.isdisjoint(RESULTS) or undone.exists():
        coverage.standings_at = timezone.now() + QUIET
    coverage.save()
    return posts
