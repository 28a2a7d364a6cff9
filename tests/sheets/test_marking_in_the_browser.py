from campaigns.roster.marks import marks_of
from rules.sheets.state import Marks
from tests import play


def test_a_sheet_is_marked_from_the_units_page_and_a_refit_shows_its_differences(game, force, sit):
    play.fund(game, force, sp=1000)
    unit = play.unit(force, "Hunchback")
    player = sit(game.player, unit.path)
    player.follow("Mark the sheet")
    torso = player.main.get_by_role("group", name="Right torso")
    torso.get_by_label("Armor (of 20)").fill("0")
    torso.get_by_label("Structure").fill("9")
    torso.get_by_text("Critical hits").click()
    torso.get_by_label("1. AC/20", exact=True).check()
    player.sees("AC/20 hit")
    player.sees("Its damage level rises to heavy")
    player.look("marking")
    player.press("Save the marks")
    assert marks_of(play.fresh(unit)) == Marks(armor={"rt": 20}, structure={"rt": 3}, slots={"rt:1": 1})
    player.follow("Refit")
    player.main.get_by_label("The design that it becomes").fill("Hunchback HBK-4P")
    player.sees("The differences call for class C/D")
    player.look("refit-differences")
