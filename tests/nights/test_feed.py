from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.test import Client
from icalendar import Calendar

from accounts.tokens import issue_token
from campaigns.core.member_actions import leave_for_good
from campaigns.nights.actions import cancel_night
from campaigns.nights.models import Night
from tests import play
from tests.nights.planning import plan, say
from tests.transfer.moving import exported

CHICAGO = "America/Chicago"


def api(person, method, route="", **headers):
    headers["Authorization"] = f"Bearer {issue_token(person.user, 'Bot')}"
    path = f"/api/v1/campaigns/{person.campaign.pk}/{route}"
    return getattr(Client(), method)(path, content_type="application/json", headers=headers).json()


def address(person):
    return api(person, "get")["calendar"]


def events(person):
    reply = Client().get(address(person))
    assert reply["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(reply.content).events


def test_it_reads_back_across_both_changes_of_daylight_saving_time(cast):
    for first in (datetime(2031, 3, 7, 19), datetime(2031, 10, 31, 19)):
        plan(cast, starts_at=first, zone=CHICAGO, repeat="weekly", times=2)
    found = events(cast.player)
    assert [f"{each.start:%m-%d %H:%M %Z}" for each in found] == [
        "03-08 01:00 UTC",
        "03-15 00:00 UTC",
        "11-01 00:00 UTC",
        "11-08 01:00 UTC",
    ]
    assert {(f"{each.start.astimezone(ZoneInfo(CHICAGO)):%a %H:%M}", each.end - each.start) for each in found} == {
        ("Fri 19:00", timedelta(hours=4))
    }
    assert len({each["UID"] for each in found}) == 4


def test_text_stays_text(cast):
    title, place = "Ōkami; raid, part 2: " + "é" * 50, "Hall \\ annex"
    plan(cast, title, place=place, notes="Bring dice\rEND:VEVENT\nBEGIN:VEVENT\x07")
    (event,) = events(cast.player)
    assert (event["SUMMARY"], event["LOCATION"]) == (title, place)
    assert event["DESCRIPTION"].startswith("Bring dice\nEND:VEVENT\nBEGIN:VEVENT\n\nYou have not answered. http")


def test_it_follows_answers_cancellations_and_undo(cast):
    night = plan(cast)
    say(night, "no", cast.player)
    assert [events(person)[0]["TRANSP"] for person in (cast.player, cast.rival)] == ["TRANSPARENT", "OPAQUE"]
    seen = events(cast.rival)
    entry = cancel_night(cast.gm.call(), night=Night.objects.get())
    seen += events(cast.rival)
    play.take_back(cast.gm, entry)
    seen += events(cast.rival)
    assert [(each["STATUS"], each["SEQUENCE"]) for each in seen] == [
        ("CONFIRMED", 0),
        ("CANCELLED", 1),
        ("CONFIRMED", 2),
    ]


def test_the_address_is_one_members_until_they_revoke_it_or_leave(cast):
    old, others = address(cast.player), address(cast.rival)
    assert old == address(cast.player) != others
    assert old in cast.player.client.get(cast.campaign.url("calendar")).text
    assert old[-44:-4] not in str(exported(cast.player))
    api(cast.player, "post", "calendar/revoke/", **{"Idempotency-Key": "once"})
    new = address(cast.player)
    api(cast.player, "post", "calendar/revoke/", **{"Idempotency-Key": "once"})
    wrong = (old, new[:-6] + ".ics", "/calendar/short.ics")
    assert [Client().get(each).status_code for each in (new, others, *wrong)] == [200, 200, 404, 404, 404]
    leave_for_good(cast.player.call())
    assert Client().get(new).status_code == 404
