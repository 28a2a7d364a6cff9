from playwright.sync_api import expect

from campaigns.battles.drafts import save_draft
from campaigns.battles.report import UnitReport
from tests import play


def row(seat, name):
    return seat.main.get_by_role("group", name=name)


def test_each_unit_is_one_line_that_opens_and_says_what_it_holds(game, force, sit):
    battle, wolverine = play.engage(game, force), play.unit(force, "Wolverine")
    player = sit(game.player, battle.url("report"))
    assert row(player, "Hunchback").bounding_box()["height"] < 50
    expect(row(player, "Hunchback").get_by_label("Kills")).to_be_hidden()
    player.tick("Heavy", row(player, "Marauder"))
    player.change(lambda: row(player, "Hunchback").get_by_label("Kills").fill("2"))
    row(player, "Hunchback").locator("summary").first.click()
    expect(row(player, "Hunchback").locator("[data-summary]")).to_have_text("Kills: 2")
    # A late tap shows in the form as it stands, and so needs no second look.
    save_draft(game.campaign, battle, {f"{wolverine.pk}-damage": "crippled"}, start={}, gm=False)
    expect(row(player, "Wolverine").locator("[data-summary]")).to_have_text("Damage: Crippled")
    player.tick("We do")
    player.look("report")
    player.press("File the report")
    assert sorted(each["damage"] for each in play.fresh(battle).report["rows"].values()) == [
        "crippled",
        "heavy",
        "none",
    ]
    assert player.errors == []


def test_a_gm_corrects_a_report_from_the_battles_page(game, force, sit):
    battle, marauder = play.engage(game, force), play.unit(force, "Marauder")
    play.settle(game, battle, {marauder: UnitReport(damage="heavy")})
    gm = sit(game.gm, battle.path)
    gm.follow("Correct the report")
    gm.tick("Objective 2")
    gm.total("+300 WP")
    gm.change(lambda: gm.main.get_by_label("Reason").fill("We misread the map"))
    gm.look("correction")
    gm.press("Correct the report")
    gm.sees("Corrected by gm")
    assert (play.purse(force), gm.errors) == ((1000, 0, 0), [])


def test_a_tick_to_keep_salvage_can_be_taken_away_whoever_then_holds_the_field(game, deal, wolves, hawks, sit):
    deal.reach("clauses")
    deal.sign(wolves)
    deal.sign(hawks, {"salvage_rights": 2})
    rival = sit(game.rival, deal.contract.battle.url("report"))
    holder, keep = row(rival, "Who holds the field?"), rival.main.get_by_label("Hawks keeps Marauder")
    expect(keep).to_be_hidden()
    rival.tick("Hawks", holder)
    rival.change(keep.check)
    rival.tick("Wolves", holder)
    rival.sees("only if it is left on a field that Hawks holds")
    rival.change(keep.uncheck)
    rival.total("C-bills")
