"""Reads of game nights, and of who is coming. Every member may see all of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from campaigns.core.models import Campaign, Force, Member, Seat
from campaigns.core.search import MOST_HITS, Hit, matching
from campaigns.nights.models import Night, Reply
from campaigns.nights.schedule import LONGEST_HOURS


def not_over(campaign: Campaign, *conditions: Q) -> list[Night]:
    """Soonest first, with those that are canceled."""
    now = timezone.now()
    recent = Night.objects.filter(*conditions, campaign=campaign, starts_at__gt=now - timedelta(hours=LONGEST_HOURS))
    return [night for night in recent if night.ends_at > now]


def upcoming(campaign: Campaign) -> list[Night]:
    """Soonest first. One that is being played counts."""
    return not_over(campaign, Q(canceled=False))


@dataclass
class Turnout:
    night: Night
    replies: list[Reply] = field(default_factory=list)

    def saying(self, answer: str) -> list[Member]:
        return [reply.member for reply in self.replies if reply.answer == answer]

    @property
    def yes(self) -> list[Member]:
        return self.saying(Reply.Answer.YES)

    @property
    def maybe(self) -> list[Member]:
        return self.saying(Reply.Answer.MAYBE)

    @property
    def no(self) -> list[Member]:
        return self.saying(Reply.Answer.NO)

    @property
    def answers(self) -> dict[UUID, str]:
        """By member."""
        return {reply.member_id: reply.answer for reply in self.replies}


def turnouts(nights: Iterable[Night]) -> list[Turnout]:
    """Without the answers of those who have left."""
    nights, replies = list(nights), defaultdict(list)
    for reply in Reply.objects.filter(night__in=nights, member__present=True).select_related("member"):
        replies[reply.night_id].append(reply)
    return [Turnout(night, replies[night.pk]) for night in nights]


def forces_coming(night: Night) -> set[UUID]:
    """Those in play that have a player who said yes."""
    players = [member for member in turnouts([night])[0].yes if member.plays]
    return set(Seat.objects.filter(member__in=players, force__stage=Force.Stage.ACTIVE).values_list("force", flat=True))


def find_nights(member: Member, text: str) -> Iterator[Hit]:
    for night in not_over(member.campaign, matching(text, "title", "place"))[:MOST_HITS]:
        yield Hit("Game nights", night.title, f"{night.when}{', canceled' * night.canceled}", night.path)
