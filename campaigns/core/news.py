"""Turns new journal entries into posts for the campaign's channel."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from campaigns.core import discord
from campaigns.core.features import provided
from campaigns.core.letters import queue_posts, retract
from campaigns.core.models import Campaign, Entry, Webhook
from campaigns.core.models.notices import Topic

# What happened longer ago, as before a backup was restored, is no longer news.
FRESH = timedelta(days=1)
# In one round. Of a burst, only the latest are posted.
MOST_POSTS = 8


@dataclass(frozen=True)
class Post:
    """`lines` are in Discord's markup, so users' text must have been through `discord.plain`. If the entry numbered
    `entry` is undone, the post is withdrawn or taken back."""

    topic: Topic
    lines: Sequence[str]
    entry: int | None = None
    picture: UUID | None = None


@dataclass(frozen=True)
class Reporter:
    """A feature provides one. It gets the standing entries that the channel has not heard of, oldest first, which may
    be none. It runs under the campaign's lock, and may tell only what a spectator could read."""

    report: Callable[[Webhook, Campaign, Sequence[Entry]], Iterable[Post]]


def headline(hook: Webhook, text: str, path: str) -> str:
    return f"**{discord.plain(text)}** <{hook.origin}{path}>"


def _reveal(hook: Webhook, campaign: Campaign, entries: Sequence[Entry], told: Sequence[Post]) -> list[Post]:
    """The line that open pages have flashed, unless a reporter has said more."""
    news = campaign.news
    if not news or news["counter"] <= hook.told_counter:
        return []
    Webhook.objects.filter(pk=hook.pk).update(told_counter=news["counter"])
    untold = {entry.number for entry in entries} - {post.entry for post in told if hook.hears(post.topic)}
    line = headline(hook, news["text"], news["page"])
    return [Post(Topic.REVEALS, [line], news["entry"])] if news.get("entry") in untold else []


def post_news(hook: Webhook, campaign: Campaign, *, noticed: int) -> None:
    """A channel that was connected before there was news starts after the entry that was last `noticed`."""
    told = noticed if hook.told_entry is None else hook.told_entry
    since = Entry.objects.filter(campaign=campaign, number__gt=told, number__lte=campaign.last_entry)
    retract(campaign.pk)
    fresh = since.filter(undone_by=None, created_at__gt=timezone.now() - FRESH)
    entries = list(fresh.defer("workings").order_by("number"))
    posts = [post for reporter in provided(Reporter) for post in reporter.report(hook, campaign, entries)]
    posts = [post for post in (*posts, *_reveal(hook, campaign, entries, posts)) if hook.hears(post.topic)]
    if len(posts) > MOST_POSTS:
        line = headline(hook, "Much has happened at once. The journal has all of it.", campaign.url("journal"))
        queue_posts(hook, [line])
    for post in posts[-MOST_POSTS:]:
        queue_posts(hook, post.lines, entry=post.entry, picture=post.picture)
    Webhook.objects.filter(pk=hook.pk).update(told_entry=max(told, campaign.last_entry))
