"""What the clock sets off as a night draws near. The courier runs it, so it needs no visitor."""

from contextlib import suppress
from datetime import datetime, timedelta
from enum import StrEnum

from django.db import transaction
from django.utils import timezone

from campaigns.core import discord
from campaigns.core.letters import queue_mail, queue_posts, working_webhook
from campaigns.core.locking import Deleted, lock
from campaigns.core.models import Campaign, Member, Notice
from campaigns.core.models.notices import Topic
from campaigns.core.news import headline
from campaigns.core.notify import notice_anew
from campaigns.nights.actions import where_and_when
from campaigns.nights.models import Night, Reminder, Reply
from campaigns.nights.selectors import Turnout, turnouts
from rules.names import listed

WEEK, DAY, SOON = timedelta(days=7), timedelta(days=1), timedelta(hours=2)


class Stage(StrEnum):
    """At each the to-dos change. At two of them, a reminder goes out."""

    WEEK = "week"
    DAY = "day"
    SOON = "soon"
    BEGUN = "begun"
    OVER = "over"


def _reached(night: Night, now: datetime) -> tuple[Stage, datetime] | None:
    """Only the latest, so that a server that was down does not send them all."""
    start = night.starts_at
    moments = zip(Stage, (start - WEEK, start - DAY, start - SOON, start, night.ends_at), strict=True)
    return next((each for each in reversed(list(moments)) if each[1] <= now), None)


def _mail(campaign: Campaign, turnout: Turnout, stage: Stage) -> None:
    """The day before, players who have not answered get one too."""
    night, answers = turnout.night, turnout.answers
    for member in Member.objects.filter(campaign=campaign, present=True).select_related("campaign", "user"):
        answer = answers.get(member.pk)
        if answer != Reply.Answer.NO and (answer or (stage == Stage.DAY and member.plays)):
            own = f"You said {answer}." if answer else "You have not answered."
            title, detail = f"Reminder: {night} on {night.day}", f"{where_and_when(night)}. {own}"
            button = "The tables" if answer == Reply.Answer.YES else "Answer"
            queue_mail(member, [Notice(title=title, detail=detail, button=button, path=night.path)])


def _post(campaign: Campaign, turnout: Turnout) -> None:
    if (hook := working_webhook(campaign)) and hook.hears(Topic.NIGHTS):
        night, groups = turnout.night, (("Coming", turnout.yes), ("Maybe", turnout.maybe))
        who = [discord.plain(f"{label}: {listed(map(str, people))}.") for label, people in groups if people]
        place = discord.plain(f", at {night.place}") if night.place else ""
        lines = [headline(hook, f"Reminder: {night}", night.path), f"{discord.timestamp(night.starts_at)}{place}"]
        queue_posts(hook, [*lines, *who])


@transaction.atomic
def _act(stale: Night, now: datetime) -> None:
    campaign = lock(stale.campaign)
    night = Night.objects.filter(pk=stale.pk, canceled=False).first()
    if campaign.archived_at or not night or not (reached := _reached(night, now)):
        return
    stage, at = reached
    if not Reminder.objects.get_or_create(night=night, stage=stage, at=at)[1]:
        return
    # Everyone has just been asked to a night that was planned at shorter notice.
    if stage in (Stage.DAY, Stage.SOON) and night.created_at < at:
        (turnout,) = turnouts([night])
        _mail(campaign, turnout, stage)
        if stage == Stage.DAY:
            _post(campaign, turnout)
    if night.created_at < at:
        notice_anew(campaign)


def remind() -> None:
    now = timezone.now()
    near = Night.objects.filter(starts_at__range=(now - WEEK, now + WEEK), canceled=False, campaign__archived_at=None)
    done = set(Reminder.objects.filter(night__in=near).values_list("night", "stage", "at"))
    for night in near.select_related("campaign"):
        if (reached := _reached(night, now)) and (night.pk, *reached) not in done:
            with suppress(Deleted):
                _act(night, now)
