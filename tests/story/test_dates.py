from datetime import date

from campaigns.core.campaign_actions import change_settings
from campaigns.story.calendar import Calendar
from campaigns.story.chapters import chronicle
from campaigns.story.dating import set_date
from campaigns.story.models import Dating
from tests import play


def dates(game):
    past = chronicle(play.fresh(game.campaign))
    return [str(day) for day in (*(moment.date for moment in past.moments), past.calendar.today)]


def test_forces_campaign_side_by_side_and_time_never_runs_back():
    calendar = Calendar(3025, [])
    fights = [("track", "a"), ("track", "b"), ("track", "a"), ("track", "c"), ("contract", "bc"), ("strategic", "ab")]
    days = [calendar.fight(entry, kind, list(sides)) - date(3025, 1, 1) for entry, (kind, sides) in enumerate(fights)]
    assert [each.days for each in days] == [30, 30, 60, 60, 150, 151]


def test_the_calendar_stops_at_its_last_day():
    calendar = Calendar(3025, [Dating(after_entry=0, date=date(9999, 12, 20), track_days=30, contract_days=90)])
    assert calendar.fight(1, "track", ["a"]) == date.max


def test_a_gm_sets_the_date_for_what_follows_and_undo_takes_days_back(game, force):
    play.fight(game, force)
    sent = {"day": "3068-03-01", "track_days": "7", "contract_days": "90"}
    assert game.gm.client.post(game.campaign.url("story_date"), sent).status_code == 302
    second = play.fight(game, force)
    assert dates(game) == ["3067-01-31", "3068-03-08", "3068-03-08"]
    assert "March 8, 3068" in game.player.client.get(play.unit(force, "Griffin").crew.path).text
    play.take_back(game.gm, second)
    assert dates(game) == ["3067-01-31", "3068-03-01"]
    set_date(game.gm.call(), day=date(3050, 6, 1), track_days=10, contract_days=90, beginning=True)
    assert dates(game) == ["3050-06-11", "3050-06-11"]


def test_a_change_of_year_moves_the_start_only_until_there_is_a_past(game, force):
    change_settings(game.gm.call(), year=3060)
    play.fight(game, force)
    change_settings(game.gm.call(), year=3061)
    assert dates(game) == ["3060-01-31", "3060-01-31"]
