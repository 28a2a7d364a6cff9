"""The tracker under house rules, in a strategic fight and in an archived campaign."""

from campaigns.core.house_rules import set_house_rules
from campaigns.transfer.archiving import archive
from tests.strategic.war import War
from tests.tracker.phones import Phone


def test_the_crippling_conditions_follow_the_house_rules(game, erik, marauder):
    set_house_rules(game.gm.call(), figures={"crippling.limbs": "2"})
    assert "internal damage in 2 limbs. Must withdraw" in erik.tap("tick", card=marauder, what="limbs", on=1)


def _strategic_fight(game):
    war = War(game).begin()
    for side in (0, 1):
        war.orders(side, "reserve", "alpha main")
    war.open("alpha")
    battle = war.encounter().battle
    return [Phone(person, battle) for person in war.people]


def test_a_strategic_fight_is_tracked_to_its_turn_limit_and_fills_in_the_report(game):
    red, blue = _strategic_fight(game)
    assert (red.table.side, blue.table.side, red.table.turn_limit, len(red.table.cards)) == ("us", "enemy", 10, 2)
    ours, theirs = (red.card("Hunchback", side).key for side in ("us", "enemy"))
    red.hit(theirs, "body", 3)
    blue.hit(ours, "combat")
    red.hit(ours, "kills")
    blue.tap("end", holder="us")
    assert red.draft(ours) == {"damage": "heavy", "kills": "1", "exit": "0"}
    assert red.draft(theirs) == {"damage": "destroyed", "exit": "0"}
    assert red.draft()["holder"] == "us"


def test_an_archived_campaigns_table_offers_no_taps(game, erik):
    live = '<fieldset class="pad">'
    assert live in erik.everything()
    archive(game.gm.call())
    shown = erik.everything()
    assert (live in shown, "The campaign is archived" in shown) == (False, True)


def test_a_strategic_fights_marks_say_where_each_unit_ended(game):
    red, blue = _strategic_fight(game)
    ours, theirs = (red.card("Hunchback", side).key for side in ("us", "enemy"))
    red.tap("status", card=theirs, status="shutdown", timer="3")
    red.tap("end", holder="us")
    assert (red.draft(ours), red.draft(theirs)) == ({"exit": "0"}, {"exit": "3"})
    red.tap("tick", card=ours, what="left", on=1)
    assert red.draft(ours) == {}
    assert [tap["way"] for tap in red.buttons() if tap["do"] == "leave"] == ["1", "2", "3"]
    assert red.tap("leave", card=ours, way="1").endswith("advanced off the enemy's edge")
    assert blue.draft(ours) == {"exit": "1"}
