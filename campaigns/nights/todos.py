"""What game nights ask of each member, and the next one as Home shows it."""

from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from django.utils import timezone

from campaigns.core.models import Member
from campaigns.core.situation import Situation, follows
from campaigns.core.todos import Rank, Todo
from campaigns.nights.models import Night, NightTable, Reply
from campaigns.nights.reminders import DAY, WEEK
from campaigns.nights.selectors import Turnout, turnouts, upcoming

ANSWERS = tuple((answer.value, answer.label) for answer in Reply.Answer)
MOST_ASKED = 4


@dataclass(frozen=True)
class Ahead:
    """The next night and any other within a week, whether more follow those, and which of them have tables."""

    near: list[Turnout]
    more: bool
    seated: set[UUID]


@follows(Night, Reply, NightTable, Member)
def _planned(situation: Situation) -> tuple[list[Turnout], set[UUID]]:
    """The nights to come, and those of them that have tables. Some may have ended since they were read."""
    nights = upcoming(situation.campaign)
    return turnouts(nights), set(NightTable.objects.filter(night__in=nights).values_list("night", flat=True))


def _ahead(situation: Situation) -> Ahead:
    (planned, seated), now = situation.read(_planned), timezone.now()
    ahead = [each for each in planned if each.night.ends_at > now]
    near = [each for place, each in enumerate(ahead[:MOST_ASKED]) if not place or each.night.starts_at <= now + WEEK]
    return Ahead(near, len(ahead) > len(near), seated)


def next_night(situation: Situation, member: Member) -> Turnout | None:
    return None if situation.campaign.archived_at else next(iter(situation.read(_ahead).near), None)


def _question(night: Night, title: str, *, routine: bool = False) -> Todo:
    """The title has the day."""
    path, detail = night.url("night_answer"), f"{night.hour}, at {night.place}." if night.place else f"{night.hour}."
    return Todo("clock", title, detail, "Answer", path, routine, answers=ANSWERS, rank=Rank.OFFER, about=night.pk)


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    ahead, now = situation.read(_ahead), timezone.now()
    for turnout in ahead.near:
        night, answer = turnout.night, turnout.answers.get(member.pk)
        imminent = night.starts_at - DAY <= now
        if night.starts_at > now and not answer:
            yield _question(night, f"Say whether you are coming to {night} on {night.day}")
        elif night.starts_at > now and imminent and answer == Reply.Answer.MAYBE:
            # The reminder has told them.
            yield _question(night, f"You said maybe to {night} on {night.day}", routine=True)
        if member.is_gm and imminent and turnout.yes and night.pk not in ahead.seated:
            title = f"{'Pair' if night.league else 'Set the tables for'} {night} on {night.day}"
            detail = f"{len(turnout.yes)} said yes."
            yield Todo("people", title, detail, "The night", night.path, rank=Rank.GM, about=night.pk)
    if member.is_gm and ahead.near and not ahead.more and (last := ahead.near[-1].night).series:
        title, path = f"{last} on {last.day} is the last night planned", situation.campaign.url("night_new")
        yield Todo("clock", title, "Plan more to keep the series going.", "Plan", path, routine=True)
