"""A thread in each server worker that brings the notices up to date and sends the outbox.

All that it needs is in the database, so a killed server loses nothing, and no request ever waits for it.
"""

import logging
import threading
import time

from django.db import connection
from django.db.models import F

from campaigns.core import outbox
from campaigns.core.additions import Errand
from campaigns.core.features import provided
from campaigns.core.models import Campaign, Member
from campaigns.core.notify import notify, write_mail
from campaigns.core.situation import Situation, follows

log = logging.getLogger(__name__)
IDLE_SECONDS = 30
# Moves that come in a burst are looked at together.
SETTLE_SECONDS = 1
# On a busy site a round follows every burst, and errands, which only the clock calls for, need not.
ERRAND_SECONDS = 10


@follows(Member)
def _members(situation: Situation) -> list[Member]:
    return list(Member.objects.filter(campaign=situation.campaign, present=True))


def update_notices(campaign: Campaign) -> None:
    now = Situation(campaign)
    members = now.read(_members)
    for member in members:
        member.campaign = campaign
    notify(campaign, {member: now.waits(member) for member in members if member.plays})


def _run_errands() -> None:
    for errand in provided(Errand):
        try:
            errand.run()
        except Exception:
            log.exception("Could not run the errand %s.", errand.run.__name__)


def _update_all_notices() -> None:
    """Every worker's courier finds the same campaigns. Each takes them in an order of its own, and passes over those
    that another has seen to meanwhile."""
    unnoticed = Campaign.objects.filter(noticed_entry__lt=F("last_entry"))
    for campaign_id in list(unnoticed.order_by("?").values_list("pk", flat=True)):
        try:
            if campaign := unnoticed.filter(pk=campaign_id).first():
                update_notices(campaign)
        except Exception:
            log.exception("Could not work out the notices of campaign %s.", campaign_id)


def make_round(*, errands: bool = True) -> None:
    if errands:
        _run_errands()
    _update_all_notices()
    write_mail()
    outbox.send_due()


def _run() -> None:
    errands_due = time.monotonic()
    while True:
        time.sleep(SETTLE_SECONDS)
        outbox.work_waiting.clear()
        pause = None
        try:
            if errands := errands_due <= time.monotonic():
                errands_due = time.monotonic() + ERRAND_SECONDS
            make_round(errands=errands)
            pause = outbox.seconds_to_next()
        except Exception:
            log.exception("Could not send notifications. They will be tried again.")
        finally:
            connection.close()
        outbox.work_waiting.wait(IDLE_SECONDS if pause is None else min(pause, IDLE_SECONDS))


def start() -> None:
    threading.Thread(target=_run, name="courier", daemon=True).start()
