"""Nobody opens the site in these. Only the clock and the courier move."""

from datetime import timedelta

import pytest
from django.core import mail

from accounts.models import User
from campaigns.core.models import Entry, Letter, Notice
from campaigns.nights.actions import cancel_night
from campaigns.nights.reminders import remind
from campaigns.transfer.archiving import archive
from tests import play
from tests.nights.planning import plan, say
from tests.races import at_once


def reminded():
    sent, mail.outbox[:] = [each for each in mail.outbox if "Reminder" in each.subject], []
    return sorted(each.to[0].partition("@")[0] for each in sent)


def test_reminders_go_out_on_time_and_once(game, mailing, connected, heard):
    night = plan(game)
    say(night, "yes", game.player, game.spectator)
    say(night, "maybe", game.partner)
    say(night, "no", game.rival)
    heard(minutes=4)
    assert (heard(days=1, hours=23, minutes=50), reminded()) == ([], [])
    reminder, chore = heard(minutes=7)
    assert reminder.startswith("**Reminder")
    assert "player and spectator" in reminder
    assert chore.startswith("For gm. Set the tables")
    assert reminded() == ["gm", "partner", "player", "spectator"]
    assert (heard(hours=21), reminded()) == ([], [])
    assert (heard(hours=1), reminded()) == ([], ["partner", "player", "spectator"])


def test_a_series_asks_for_each_night_as_it_draws_near(game, later):
    plan(game, repeat="fortnightly", times=3, ahead=timedelta(days=10))
    asked = []
    for days in (0, 11, 14, 14):
        later(days=days)
        asked.append([each.path for each in Notice.objects.filter(member=game.rival.member, button="Answer")])
    assert [len(paths) for paths in asked] == [1, 1, 1, 0]
    assert len({paths[0] for paths in asked[:3]}) == 3


def test_nobody_is_reminded_of_what_is_off_or_over(game, mailing, later):
    canceled, undone, missed = (plan(game, ahead=timedelta(days=days)) for days in (4, 4, 2))
    plan(game, ahead=timedelta(days=8))
    say(missed, "yes", game.player)
    cancel_night(game.gm.call(), night=canceled)
    play.take_back(game.gm, Entry.objects.get(touches__subject=undone.pk))
    later(days=3, hours=1)
    archive(game.gm.call())
    later(days=4)
    assert reminded() == []


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_workers_remind_once(cast, settings, monkeypatch):
    settings.SENDS_MAIL = True
    User.objects.filter(pk=cast.player.user.pk).update(email="player@example.org")
    night = plan(cast)
    monkeypatch.setattr("django.utils.timezone.now", lambda: night.starts_at - timedelta(hours=20))
    at_once(remind, remind)
    assert Letter.objects.count() == 1
