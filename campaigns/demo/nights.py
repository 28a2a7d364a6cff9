"""The demo's game nights and announcement."""

from collections.abc import Callable, Mapping
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import User
from campaigns.core.call import Call
from campaigns.core.models import Force
from campaigns.news.actions import announce
from campaigns.nights.actions import answer_night, plan_night
from campaigns.nights.models import Night
from campaigns.nights.seating import seat_everyone

ZONE = "America/Chicago"
# By force. The first is left for a newcomer to answer.
ANSWERS = ("", "yes", "yes", "maybe", "yes", "no")
# The third company has bid on a contract already.
LEAGUE_ANSWERS = ("", "yes", "maybe", "yes")


def plan_nights(by: Callable[[User], Call], gm: User, players: Mapping[Force, list[User]]) -> None:
    league, day = by(gm).campaign.fortune, timezone.localdate(timezone=ZoneInfo(ZONE)) + timedelta(days=3)
    entry = plan_night(
        by(gm),
        title="Hiring hall night" if league else "Club night",
        kind=Night.Kind.LEAGUE if league else Night.Kind.OPEN,
        starts_at=datetime.combine(day, time(19)),
        zone=ZONE,
        place="The back room at Hex & Heatsink",
        notes="The side door is open from half past six.",
        repeat="fortnightly",
        times=6,
    )
    night = Night.objects.get(pk=entry.answer["id"])
    for (user, *_), answer in zip(players.values(), LEAGUE_ANSWERS if league else ANSWERS, strict=False):
        if answer:
            answer_night(by(user), night=night, answer=answer)
    if not league:
        seat_everyone(by(gm), night=night)
        announce(by(gm), text="Take your next track before the night, so that its enemy can be packed.", days=30)
