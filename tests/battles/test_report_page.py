import pytest

from campaigns.battles.actions import file_report, reopen_report
from campaigns.battles.deployment import deploy
from campaigns.battles.drafts import draft_of
from campaigns.battles.report import Report
from campaigns.core.models import Entry
from campaigns.tracks.hard_times import disband
from tests import play
from tests.battles.forms import Tab
from tests.core.clients import queries

either_way = pytest.mark.parametrize("htmx", [True, False])


@pytest.fixture
def battle(game, shared_force):
    return play.engage(game, shared_force)


@pytest.fixture
def mine(force):
    return play.unit(force, "Griffin").pk


@pytest.fixture
def theirs(force):
    return play.unit(force, "Wolverine").pk


def tabs(game, battle):
    return [Tab(person, battle.url("report")) for person in (game.player, game.partner, game.gm)]


def test_a_player_files_it_and_a_gm_confirms_it_once(game, force, battle, mine):
    tab = Tab(game.player, battle.url("report"))
    assert tab.errors == {}
    assert tab.refused("holder") == "Say who holds the field."
    tab.fill({"met-1": "on", f"{mine}-damage": "heavy", f"{mine}-ammo_introductory": "1,5"}, holder="us")
    tab.fill({"capture-0": "locust lct-1v", "capture-0-damage": "destroyed"})
    assert "+300 WP" in tab.save(htmx=True).text
    assert tab.send().reply.status_code == 302
    review = Tab(game.gm, battle.url("report"))
    assert review.send().reply.status_code == review.send().reply.status_code == 302
    griffin = play.unit(force, "Griffin")
    assert (play.purse(force), griffin.damage, griffin.ammo_tons) == ((1000, 0, 0), "heavy", 1.5)
    assert play.unit(force, "Locust").damage == "destroyed"


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"{}-kills": "two"}, "{}-kills", "Enter a whole number."),
        ({"{}-kills": "-1"}, "{}-kills", "0 or more"),
        ({"{}-ammo_advanced": "1e9"}, "{}-ammo_advanced", "Enter a number"),
        ({"capture-0": "Locust LCT-1V"}, "capture-0-damage", "damage is missing"),
        ({"capture-1": "Nonesuch", "capture-1-damage": "none"}, "capture-1", "The catalogue has no"),
        ({"capture-2": "Foot Platoon (Rifle)", "capture-2-damage": "none"}, "capture-2", "people, not salvage"),
        ({"capture-0": "Locust LCT-1V", "capture-0-damage": "none", "holder": "enemy"}, "holder", "holds the field"),
        ({"story": "x" * 5001}, "story", "5000 characters"),
    ],
)
def test_bad_input_is_named_and_kept_even_after_a_reload(game, battle, mine, typed, field, message):
    typed, field = {name.format(mine): value for name, value in typed.items()}, field.format(mine)
    tab = Tab(game.player, battle.url("report")).fill({"holder": "us"} | typed)
    assert message in tab.refused(field)
    for each in (tab, Tab(game.player, battle.url("report"))):
        assert {name: each[name] for name in typed} == typed
        assert message in each.errors[field]
    assert play.fresh(battle).status == "fighting"


@either_way
def test_three_people_at_once_never_wipe_each_other(game, battle, mine, theirs, htmx):
    player, partner, gm = tabs(game, battle)
    entries = Entry.objects.count()
    player.fill({f"{mine}-kills": 1, "met-0": "on"}, story="One\r\nTwo").save(htmx=htmx)
    partner.fill({f"{theirs}-damage": "heavy"}, holder="us").save(htmx=htmx)
    gm.fill({f"{mine}-kills": 2, f"{theirs}-bonus_xp": 1}).save(htmx=htmx)
    player.fill({"met-0": [], "met-1": "on"}).save(htmx=htmx)
    for tab in (partner, gm, player):
        assert "+300 WP" in tab.save(htmx=htmx).text
    assert draft_of(battle) == {
        "holder": "us",
        "met-1": "on",
        "story": "One\nTwo",
        f"{mine}-kills": "2",
        f"{theirs}-damage": "heavy",
        f"{theirs}-bonus_xp": "1",
    }
    assert Entry.objects.count() == entries
    partner.commit()
    assert play.fresh(battle).report["rows"][str(theirs)]["bonus_xp"] == 0
    gm.commit()
    assert [play.unit(battle.force, name).crew.xp for name in ("Griffin", "Wolverine")] == [3, 3]


@either_way
def test_nobody_files_a_partners_change_unseen(game, battle, theirs, htmx):
    player, partner, _ = tabs(game, battle)
    player.fill(holder="us").save(htmx=htmx)
    partner.fill({f"{theirs}-wounds": 6}).save(htmx=htmx)
    assert "is killed" in player.send().text
    assert play.fresh(battle).status == "fighting"
    assert player.send().reply.status_code == 302


def test_a_player_fills_in_only_their_own_rows(game, battle, mine, theirs):
    player, partner, gm = tabs(game, battle)
    rows = {f"{mine}-kills", f"{theirs}-kills"}
    assert [rows & tab.names for tab in (player, partner, gm)] == [{f"{mine}-kills"}, {f"{theirs}-kills"}, rows]
    player.send(holder="us", **{f"{theirs}-kills": 5, f"{mine}-bonus_xp": 5})
    assert draft_of(battle) == {"holder": "us"}


@either_way
def test_a_change_that_comes_after_filing_is_kept_in_the_form_until_it_is_reopened(game, battle, theirs, htmx):
    player, partner, _ = tabs(game, battle)
    player.fill(holder="us").commit()
    assert "The report is filed" in partner.fill({f"{theirs}-kills": 2}).save(htmx=htmx).text
    assert (draft_of(battle), partner[f"{theirs}-kills"]) == ({"holder": "us"}, "2")
    reopen_report(game.partner.call(), battle=battle)
    partner.save(htmx=htmx)
    assert draft_of(battle) == {"holder": "us", f"{theirs}-kills": "2"}


def test_a_row_of_a_unit_that_was_left_behind_after_all_is_dropped(game, force, battle, mine):
    tab = Tab(game.player, battle.url("report")).fill({f"{mine}-damage": "destroyed"}, holder="us").save(htmx=True)
    deploy(game.player.call(), battle=battle, units=[play.unit(force, "Marauder")])
    tab.commit()
    assert play.fresh(battle).report["rows"] == {}


@pytest.mark.parametrize("seen", ["", "[1]", '{"holder": {"a": []}}', "[" * 5000])
def test_a_form_with_a_spoiled_memory_still_saves(game, battle, seen):
    Tab(game.player, battle.url("report")).send(holder="us", story="a\0b", seen=seen, preview="1")
    assert draft_of(battle) == {"holder": "us", "story": "ab"}


@pytest.mark.parametrize(
    ("status", "opens", "message"),
    [
        ("deploying", [], "Nobody has deployed"),
        ("fighting", ["player", "gm"], ""),
        ("filed", ["gm"], "The report is filed"),
        ("settled", [], "is over"),
        ("called_off", None, ""),
    ],
)
def test_every_page_answers_in_every_state(game, force, status, opens, message):
    battle = (play.take if status in ("deploying", "called_off") else play.engage)(game, force)
    if status == "filed":
        file_report(game.player.call(), battle=battle, report=Report("us"))
    elif status == "settled":
        play.settle(game, battle)
    elif status == "called_off":
        disband(game.player.call(), force=force)
    for who in ("player", "gm", "spectator", "stranger"):
        client, report = getattr(game, who).client, battle.url("report")
        assert client.get(battle.path).status_code == (404 if who == "stranger" else 200)
        if opens is None or who in ("spectator", "stranger"):
            answers = {client.post(battle.url(route)).status_code for route in ("deploy", "report", "reopen")}
            assert answers == {404 if who == "stranger" else 403}
            continue
        assert client.get(battle.url("deploy")).status_code == (200 if status in ("deploying", "fighting") else 302)
        assert client.post(battle.url("deploy")).status_code == 400
        assert client.get(battle.url("reopen")).status_code == 200
        assert client.get(report).status_code == (200 if who in opens else 302)
        if who not in opens:
            reply = client.post(report)
            assert (reply.status_code, message in reply.text) == (400, True)
    assert play.fresh(battle).status == status


def test_no_page_asks_more_of_the_database_as_the_force_grows(game, shared_force):
    counts = []
    for recruits in ([], ["Scorpion Light Tank", "Foot Platoon (Rifle)", "Centaur", "Gnome Battle Armor"]):
        for design in recruits:
            play.give(game, shared_force, design)
        battle = play.engage(game, shared_force)
        Tab(game.player, battle.url("report")).fill(holder="us").save(htmx=True)
        counts.append([queries(game.player, battle.url(route)) for route in ("battle", "deploy", "report")])
        play.settle(game, battle)
    assert counts[0] == counts[1]
