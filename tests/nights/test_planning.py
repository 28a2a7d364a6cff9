from datetime import UTC, datetime, timedelta

import pytest
from django.core import mail
from django.test import Client

from accounts.tokens import issue_token
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Entry
from campaigns.nights.actions import answer_night, cancel_night, edit_night, plan_night
from campaigns.nights.models import Night, Reply
from campaigns.nights.schedule import dates
from rules.refusal import Refusal
from tests import play
from tests.nights.planning import plan, say
from tests.races import at_once, one_winner


@pytest.mark.parametrize(
    ("first", "zone", "repeat", "expected"),
    [
        ("2031-03-07 19:00", "America/Chicago", "weekly", ["03-08 01:00", "03-15 00:00", "03-22 00:00"]),
        ("2031-10-14T17:00Z", "Europe/Berlin", "fortnightly", ["10-14 17:00", "10-28 18:00", "11-11 18:00"]),
        # The second Friday, and then the last.
        ("2031-11-14 19:00", "UTC", "monthly", ["11-14 19:00", "12-12 19:00", "01-09 19:00"]),
        ("2031-01-31 19:00", "UTC", "monthly", ["01-31 19:00", "02-28 19:00", "03-28 19:00"]),
        # The clocks skip 2:30 on the second of these, which shifts no later one.
        ("2031-03-02 02:30", "America/Chicago", "weekly", ["03-02 08:30", "03-09 08:30", "03-16 07:30"]),
        ("2031-03-02 19:00", "UTC", "once", ["03-02 19:00"]),
    ],
)
def test_a_series_keeps_the_clubs_clock(first, zone, repeat, expected):
    assert [f"{each:%m-%d %H:%M}" for each in dates(datetime.fromisoformat(first), zone, repeat, 3)] == expected


def test_the_fixed_call_plans_one_night_however_often_it_is_sent(cast):
    def send(person, key, **body):
        headers = {"Authorization": f"Bearer {issue_token(person.user, key)}", "Idempotency-Key": key}
        path, body = f"/api/v1/campaigns/{cast.campaign.pk}/game-nights/", {"title": "Raid", "place": "Shop", **body}
        return Client().post(path, body, "application/json", headers=headers)

    first, again = (send(cast.gm, "a", starts_at="2031-03-07T19:00:00-06:00").json() for _ in range(2))
    night = Night.objects.get()
    assert (first, first["id"], first["entry"]) == (again, str(night.pk), str(Entry.objects.first().pk))
    assert (night.starts_at, night.place) == (datetime(2031, 3, 8, 1, tzinfo=UTC), "Shop")
    assert send(cast.player, "b", starts_at="2031-03-07T19:00").status_code == 403
    for wrong in ("2031-03-07", "2031-02-30T19:00", "Friday", "0001-01-01T00:00+09:00", "9999-12-31T23:59-09:00"):
        refused = send(cast.gm, wrong, starts_at=wrong)
        assert (refused.status_code, list(refused.json()["fields"])) == (400, ["starts_at"])
    send(cast.gm, "c", starts_at="2031-06-06T19:00", zone="Europe/Berlin")
    latest = Night.objects.get(pk=send(cast.gm, "d", starts_at="2031-12-05T19:00").json()["id"])
    assert latest.when == "Fri, Dec 5, 2031, 7:00 PM CET"


def test_one_tap_on_home_answers_and_no_link_does(cast):
    night, client = plan(cast), cast.player.client
    assert 'name="answer" value="maybe"' in client.get(cast.campaign.path).text
    assert client.get(night.url("night_answer"), {"answer": "yes"}).status_code == 200
    assert not Reply.objects.exists()
    for _ in range(2):
        reply = client.post(night.url("night_answer"), {"answer": "yes", "key": "tap", "next": cast.campaign.path})
        assert reply.url == cast.campaign.path
    home = client.get(cast.campaign.path).text
    assert ("You said yes" in home, 'name="answer"' in home, Reply.objects.count()) == (True, False, 1)
    play.take_back(cast.player, say(night, "no", cast.player))
    assert Reply.objects.get().answer == "yes"


def test_what_makes_no_sense_is_refused(cast):
    with pytest.raises(Forbidden):
        plan_night(cast.player.call(), title="Mine", starts_at=datetime(2031, 1, 1))
    for options, said in (({"zone": "Terra"}, "time zone"), ({"repeat": "weekly", "times": 53}, "2 to 52")):
        with pytest.raises(Refusal, match=said):
            plan(cast, **options)
    over, off = plan(cast, ahead=timedelta(hours=-5)), plan(cast)
    cancel_night(cast.gm.call(), night=off)
    for night, said in ((over, "is over"), (off, "is canceled")):
        with pytest.raises(Conflict, match=said):
            say(night, "yes", cast.player)
    say(plan(cast, ahead=timedelta(hours=-3)), "yes", cast.spectator)


def test_a_change_reaches_later_nights_and_those_who_are_coming(game, mailing, later):
    plan(game, starts_at=datetime(2031, 2, 28, 19), zone="America/Chicago", repeat="weekly", times=4)
    _, second, third, _ = Night.objects.all()
    say(third, "yes", game.player)
    say(third, "no", game.rival)
    same = {"title": "Friday", "zone": "America/Chicago", "hours": 4, "place": "The back room"}
    entry = edit_night(game.gm.call(), night=second, starts_at=datetime(2031, 3, 9, 14), later=True, **same)
    assert [f"{each.local:%b %d %H}" for each in Night.objects.all()] == [
        "Feb 28 19",
        "Mar 09 14",
        "Mar 16 14",
        "Mar 23 14",
    ]
    play.take_back(game.gm, entry)
    cancel_night(game.gm.call(), night=third, later=True, reason="Snow")
    assert [each.canceled for each in Night.objects.all()] == [False, False, True, True]
    later()
    assert {each.to[0] for each in mail.outbox} == {"player@example.org"}
    assert [word in each.body for word, each in zip(("2:00 PM CDT", "undone", "Snow"), mail.outbox, strict=True)] == [
        True
    ] * 3


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_phones_of_one_member_leave_one_answer(cast):
    night = plan(cast)
    calls = [cast.player.call(), cast.player.call()]
    refusal = one_winner(at_once(*(lambda call=call: answer_night(call, night=night, answer="yes") for call in calls)))
    assert (refusal.message, Reply.objects.count()) == ("Your answer is yes already.", 1)
