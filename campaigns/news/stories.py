"""What the channel hears of a journal entry. Each story is told from what any member may read."""

import textwrap
from collections.abc import Callable, Iterator
from typing import Any

from django.db import models

from campaigns.battles.actions import confirm_report
from campaigns.battles.correction.actions import correct_report
from campaigns.battles.models import Battle
from campaigns.battles.results import result_of
from campaigns.contracts.models import Contract
from campaigns.core import snapshots
from campaigns.core.discord import LONGEST_POST, plain
from campaigns.core.models import Entry, Webhook
from campaigns.core.models.notices import Topic
from campaigns.core.news import Post, headline
from campaigns.news.models import Announcement
from campaigns.nights.actions import cancel_night
from campaigns.pictures.models import Picture
from campaigns.roster.models import Crew
from campaigns.story.models import Award, WriteUp, chapter_path
from rules.names import listed

RESULTS = (confirm_report.kind, correct_report.kind)
# Escaping at most doubles a text, and an emoji counts twice.
LONGEST_LINE = LONGEST_POST // 2 - 10
EXCERPT = 300
# A spreadsheet can give a whole force its ranks at once.
MOST_PEOPLE = 8


def _changes(entry: Entry, model: type[models.Model]) -> list[dict[str, Any]]:
    return [change for change in entry.changes if snapshots.model_of(change) is model]


def _made(entry: Entry, model: type[models.Model]) -> list[str]:
    return [change["id"] for change in _changes(entry, model) if change["before"] is None]


def _altered(entry: Entry, model: type[models.Model], name: str) -> dict[str, Any]:
    """By row, the field's new value. A row that arrives with one, as in an imported force, is no news."""
    new = set(_made(entry, model))
    changes = (change for change in _changes(entry, model) if name in change["after"] and change["id"] not in new)
    return {change["id"]: change["after"][name] for change in changes}


def _became(entry: Entry, model: type[models.Model], status: str) -> list[str]:
    return [pk for pk, new in _altered(entry, model, "status").items() if new == status]


def _outcome(hook: Webhook, battle: Battle, lead: str) -> list[str]:
    sides = " against ".join(force.name for force in (battle.force, battle.opponent) if force)
    head = headline(hook, f"{lead}: {sides}, {battle}", chapter_path(battle.campaign_id, battle.pk))
    return [head, plain(str(result))] if (result := result_of(battle)) else []


def results(hook: Webhook, entry: Entry) -> Iterator[Post]:
    if entry.kind == correct_report.kind:
        lead, ids = "Corrected result", list(_altered(entry, Battle, "report"))
    else:
        lead, ids = "Result", _became(entry, Battle, Battle.Status.SETTLED)
    for battle in Battle.objects.filter(pk__in=ids):
        if lines := _outcome(hook, battle, lead):
            yield Post(Topic.RESULTS, lines, entry.number)


def photos(hook: Webhook, entry: Entry) -> Iterator[Post]:
    """A battle is photographed after its report is confirmed, so its first photo goes out with the result again."""
    if added := list(Picture.objects.filter(pk__in=_made(entry, Picture), kind=Picture.Kind.PHOTO)):
        photo, battle = added[0], Battle.objects.filter(pk=added[0].about).first()
        earlier = Picture.objects.filter(about=photo.about, kind=photo.kind, created_at__lt=photo.created_at)
        if battle and not earlier.exists() and (lines := _outcome(hook, battle, "From the table")):
            if told := WriteUp.objects.filter(about=battle.pk, author=photo.author_id).exclude(text="").first():
                lines.append(f"> {plain(told.text[:EXCERPT])}{'…' * (len(told.text) > EXCERPT)}")
            yield Post(Topic.RESULTS, [*lines, *filter(None, [plain(photo.caption)])], entry.number, photo.pk)


def bids(hook: Webhook, entry: Entry) -> Iterator[Post]:
    """Once the attacker is known. After a tie the bids stay sealed."""
    if entry.revealed and any(pay is not None for pay in _altered(entry, Contract, "attacker_pay").values()):
        yield Post(
            Topic.REVEALS, [headline(hook, f"{entry.summary}.", entry.page), *map(plain, entry.notes)], entry.number
        )


def _crews(ids: list[str]) -> list[Crew]:
    return list(Crew.objects.filter(pk__in=ids).select_related("force"))


def people(hook: Webhook, entry: Entry) -> Iterator[Post]:
    lines = []
    if dead := _crews(_became(entry, Crew, Crew.Status.DEAD)):
        names = listed([f"{crew} of {crew.force}" for crew in dead])
        lines.append(headline(hook, f"Killed: {names}", dead[0].campaign.url("story_memorial")))
    ranks = {pk: rank for pk, rank in _altered(entry, Crew, "rank").items() if rank}
    # A rank that is given while a force is being put together is no promotion.
    for crew in (crew for crew in _crews(list(ranks)) if crew.force.active):
        lines.append(headline(hook, f"{crew} of {crew.force} now holds the rank of {ranks[str(crew.pk)]}", crew.path))
    for award in Award.objects.filter(pk__in=_made(entry, Award)).select_related("crew__force"):
        lines.append(headline(hook, f"{award.crew} of {award.crew.force} is decorated: {award}", award.crew.path))
    if len(lines) > MOST_PEOPLE:
        lines[MOST_PEOPLE:] = [headline(hook, f"And {len(lines) - MOST_PEOPLE} more", entry.path)]
    if lines:
        yield Post(Topic.PEOPLE, lines, entry.number)


def announcements(hook: Webhook, entry: Entry) -> Iterator[Post]:
    for made in Announcement.objects.filter(pk__in=_made(entry, Announcement)):
        lines = (part for line in made.text.splitlines() for part in textwrap.wrap(line, LONGEST_LINE))
        head = headline(hook, f"An announcement from {entry.actor}", entry.page)
        yield Post(Topic.ANNOUNCEMENTS, [head, *(f"> {plain(line)}" for line in lines)], entry.number)


def cancellations(hook: Webhook, entry: Entry) -> Iterator[Post]:
    if entry.kind == cancel_night.kind:
        head = headline(hook, entry.summary, entry.page)
        yield Post(Topic.NIGHTS, [head, *filter(None, [plain(entry.reason)])], entry.number)


STORIES: tuple[Callable[[Webhook, Entry], Iterator[Post]], ...] = (
    results,
    photos,
    bids,
    people,
    announcements,
    cancellations,
)
