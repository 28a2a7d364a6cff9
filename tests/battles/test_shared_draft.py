"""Nobody's work on a report replaces another's unseen, and the form asks about what looks wrong."""

import pytest

from campaigns.battles.actions import file_report
from campaigns.battles.draft_edits import merged_text
from campaigns.battles.drafts import asked_key, awaited_key, draft_of, save_draft
from campaigns.battles.report import Capture, Report
from campaigns.core.errors import Overridable
from tests import play
from tests.battles.forms import Tab

either_way = pytest.mark.parametrize("htmx", [True, False])


@pytest.fixture
def battle(game, shared_force):
    return play.engage(game, shared_force)


@pytest.fixture
def mine(force):
    return play.unit(force, "Griffin").pk


def tabs(game, battle):
    return [Tab(person, battle.url("report")) for person in (game.player, game.partner)]


def from_the_table(game, battle, changes):
    save_draft(game.campaign, battle, changes, start={}, gm=False)


@either_way
def test_both_partners_texts_stand_and_the_filer_reads_the_others(game, battle, htmx):
    player, partner = tabs(game, battle)
    player.fill(holder="us", story="We held the ridge.").save(htmx=htmx)
    partner.fill(story="I fl").save(htmx=True)
    assert "We held the ridge." in partner.fill(story="I flanked them.").save(htmx=htmx).text
    assert "now also says “I flanked them.”" in player.send().text
    assert play.fresh(battle).status == "fighting"
    player.commit()
    assert play.fresh(battle).report["story"] == "We held the ridge.\n\nI flanked them."


@pytest.mark.parametrize(
    ("seen", "typed", "current", "merged"),
    [
        ("One", "One, two", "One", "One, two"),
        ("One", "One, two", "One\n\nTheirs", "One, two\n\nTheirs"),
        ("One", "", "One\n\nTheirs", "Theirs"),
        ("One", "One, mine", "One, theirs", "One, theirs\n\nOne, mine"),
    ],
)
def test_a_writer_changes_only_their_own_lines(seen, typed, current, merged):
    assert merged_text(seen, typed, current) == merged


@pytest.mark.parametrize("unit", ["Griffin", "Wolverine"])
def test_a_late_tap_is_shown_before_it_is_filed_though_the_bill_has_caught_up(game, force, battle, unit):
    tab, unit = Tab(game.player, battle.url("report")).fill(holder="us").save(htmx=True), play.unit(force, unit)
    from_the_table(game, battle, {f"{unit.pk}-damage": "crippled"})
    change = f"{unit} ({unit.crew}), damage: now Crippled."
    assert change in tab.save(htmx=True).text
    assert change in tab.send().text
    assert play.fresh(battle).status == "fighting"
    assert tab.send().reply.status_code == 302
    assert play.fresh(battle).report["rows"][str(unit.pk)]["damage"] == "crippled"


def test_whoever_answers_second_is_told_the_first_answer(game, battle):
    player, partner = tabs(game, battle)
    player.fill(holder="enemy").save(htmx=True)
    partner.fill(holder="us").save(htmx=True).save(htmx=True)
    assert "someone else entered The enemy, and you We do" in partner.send().text
    assert partner.send().reply.status_code == 302


@either_way
def test_two_captures_typed_in_one_row_both_stand_and_each_is_its_captors(game, force, battle, htmx):
    player, partner = tabs(game, battle)
    assert partner["capture-0-owner"] == str(game.partner.member.pk)
    player.fill({"capture-0": "Locust LCT-1V", "capture-0-damage": "heavy"}, holder="us").save(htmx=htmx)
    partner.fill({"capture-0": "Wasp WSP-1A", "capture-0-damage": "minor"}).save(htmx=htmx).commit()
    review = Tab(game.gm, battle.url("report"))
    assert "Captured: Wasp WSP-1A, minor. It belongs to partner." in review.text
    review.commit()
    captured = [play.unit(force, name) for name in ("Locust", "Wasp")]
    assert [(unit.damage, unit.owner.name) for unit in captured] == [("heavy", "player"), ("minor", "partner")]


def test_a_capture_that_names_no_owner_is_its_filers(game, force, battle):
    report = Report("us", captures=(Capture(play.design(game, "Wasp WSP-1A"), "none"),))
    file_report(game.partner.call(), battle=battle, report=report)
    Tab(game.gm, battle.url("report")).commit()
    assert play.unit(force, "Wasp").owner == game.partner.member


def test_more_ammunition_than_a_unit_could_carry_is_queried_once(game, force, battle, mine):
    ammo, checked = f"{mine}-ammo_introductory", f"{mine}-ammo_checked"
    tab = Tab(game.player, battle.url("report")).fill({ammo: 40}, holder="us")
    assert "40 t of ammunition is a lot for Griffin GRF-1N, which weighs 55 t" in tab.refused(checked)
    assert "400 t" in tab.fill({checked: 40, ammo: 400}).refused(checked)
    tab.fill({ammo: 40}).refused(checked)
    tab.fill({checked: 40}).commit()
    Tab(game.gm, battle.url("report")).commit()
    assert play.unit(force, "Griffin").ammo_tons == 40


def test_wounds_that_the_table_asks_for_must_be_answered(game, battle, mine):
    from_the_table(game, battle, {"holder": "us", asked_key(mine): "Roll for it."})
    tab = Tab(game.player, battle.url("report"))
    assert "Roll for it." in tab.refused(f"{mine}-wounds")
    tab.fill({f"{mine}-wounds": 0}).commit()
    assert draft_of(battle) == {"holder": "us"}


def test_a_row_that_the_table_holds_back_stops_all_but_its_own_side(game, battle, mine):
    from_the_table(game, battle, {awaited_key(mine): "It is hidden."})
    with pytest.raises(Overridable, match=r"waits for Griffin .* It is hidden"):
        play.settle(game, battle)
    Tab(game.player, battle.url("report")).fill(holder="us").commit()
    assert play.fresh(battle).status == "filed"
