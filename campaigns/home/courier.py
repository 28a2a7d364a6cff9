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
from campaigns.core.situation import Situation

log = logging.getLogger(__name__)
IDLE_SECONDS = 30
# Moves that come in a burst are looked at together.
SETTLE_SECONDS = 1


def update_notices(campaign: Campaign) -> None:
    now, members = Situation(campaign), list(Member.objects.filter(campaign=campaign, present=True))
    for member in members:
        member.campaign = campaign
    notify(campaign, {member: now.waits(member) for member in members if member.plays})


def make_round() -> None:
    for errand in provided(Errand):
        try:
            errand.run()
        except Exception:
            log.exception("Could not run the errand %s.", errand.run.__name__)
    for campaign in Campaign.objects.filter(noticed_entry__lt=F("last_entry")):
        try:
            update_notices(campaign)
        except Exception:
            log.exception("Could not work out the notices of campaign %s.", campaign.pk)
    write_mail()
    outbox.send_due()


def _run() -> None:
    while True:
        time.sleep(SETTLE_SECONDS)
        outbox.work_waiting.clear()
        pause = None
        try:
            make_round()
            pause = outbox.seconds_to_next()
        except Exception:
            log.exception("Could not send notifications. They will be tried again.")
        finally:
            connection.close()
        outbox.work_waiting.wait(IDLE_SECONDS if pause is None else min(pause, IDLE_SECONDS))


def start() -> None:
    threading.Thread(target=_run, name="courier", daemon=True).start()
