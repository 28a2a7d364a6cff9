"""Two phones fight a lance battle on record sheets, in Chromium, and nothing is typed."""

import pytest
from playwright.sync_api import expect

from campaigns.battles.actions import confirm_report
from campaigns.battles.report import Report
from campaigns.opposition.actions import generate_forces, reveal_muster, swap_unit
from campaigns.opposition.commanders import name_commander
from campaigns.opposition.models import Muster, NpcUnit
from tests import play
from tests.tracker.test_in_the_browser import card, key, settled, tab

pytestmark = pytest.mark.django_db(transaction=True)

OBJECTIVES = [{"name": "Wrecks", "reward": 100, "text": "", "counted": True, "most": 4, "counts": "kills"}]


def hit(seat, unit, location, damage):
    """Two taps. Changing to the other side's tab is the third."""
    card(seat, unit).get_by_role("radio", name=location, exact=True).click()
    seat.page.locator("#hit-pad").get_by_role("button", name=str(damage), exact=True).click()


def real_dice(seat, unit, question, answer):
    due = card(seat, unit).get_by_role("group", name="Rolls due")
    expect(due.get_by_role("listitem").first).to_contain_text(question)
    due.get_by_role("button", name=str(answer), exact=True).click()


def test_two_phones_fight_on_sheets_and_the_damage_lasts_until_it_is_repaired(game, force, sit):
    play.fund(game, force, wp=1000, sp=100)
    battle = play.engage(game, force, objectives=OBJECTIVES, cost=0, turn_limit=6)
    generate_forces(game.gm.call(), battle=battle)
    for unit, name in zip(NpcUnit.objects.order_by("number"), ("Locust LCT-1V", "Atlas AS7-D"), strict=False):
        swap_unit(game.gm.call(), unit=unit, design=play.design(game, name), gunnery=4, piloting=5, extra=False)
    reveal_muster(game.gm.call(), muster=Muster.objects.get())
    name_commander(game.gm.call(), battle=battle, member=game.rival.member)
    erik = sit(game.player, battle.url("tracker"), color_scheme="dark")
    bob = sit(game.rival, battle.url("tracker"), color_scheme="light")

    # Turn 1: the Hunchback runs in and fires, and the Locust dies of it.
    key(erik, "Phone sheets").click()
    card(erik, "Hunchback").get_by_text("Move and fire").click()
    for name in ("Run", "Fire AC/20", "Fire Medium Laser"):
        key(erik, name, "Hunchback").click()
    expect(card(erik, "Hunchback")).to_contain_text("9 shots left")
    erik.look("sheets-fire")
    tab(erik, "Theirs")
    hit(erik, "#1 Locust", "Center torso", 20)
    expect(card(bob, "#1 Locust")).to_contain_text("Out of the battle")
    # It fires back in this phase, and makes no more heat.
    expect(card(bob, "#1 Locust")).to_contain_text("Move and fire")
    expect(card(bob, "#1 Locust").get_by_role("term")).to_have_text(["Move", "Wounds"])
    card(erik, "#1 Locust").get_by_text("Whose kill is it?").click()
    key(erik, "Hunchback", "#1 Locust").click()
    card(bob, "#2 Atlas").get_by_text("Move and fire").click()
    key(bob, "Fire AC/20", "#2 Atlas").click()
    expect(card(bob, "#2 Atlas")).to_contain_text("9 shots left")

    # Turn 2: the enemy's commander has no signal.
    bob.page.context.set_offline(True)
    for seat in (erik, bob):
        key(seat, "End turn").click()
    expect(key(bob, "Fire AC/20", "#2 Atlas")).to_have_attribute("aria-pressed", "false")
    key(bob, "Fire AC/20", "#2 Atlas").click()
    tab(bob, "Theirs")
    hit(bob, "Griffin", "Left arm", 10)
    hit(bob, "Griffin", "Left arm", 6)
    hit(bob, "Marauder", "Right leg", 5)
    hit(bob, "Wolverine", "Head", 9)
    bob.page.get_by_role("button", name="Take back", exact=True).click()
    expect(card(bob, "Griffin").locator("[data-unsent]")).to_have_attribute("data-unsent", "−16")
    expect(card(bob, "Wolverine").locator("[data-unsent]")).to_have_count(0)
    card(bob, "Griffin").get_by_role("radio", name="Right torso", exact=True).click()
    bob.look("sheets-offline")
    bob.page.locator("#hit-pad").get_by_text("Cancel").click()
    key(bob, "End turn").click()
    hit(erik, "#2 Atlas", "Left torso", 10)
    key(erik, "End turn").click()
    expect(erik.page.locator("#strip output")).to_have_text("3")
    settled(erik)

    # Turn 3: the marks arrive, and the roll that they call for is made on the other phone.
    bob.page.context.set_offline(False)
    settled(bob)
    expect(card(erik, "#2 Atlas")).to_contain_text("8 shots left")
    expect(card(erik, "#1 Locust")).not_to_contain_text("Move and fire")
    tab(erik, "Ours")
    real_dice(erik, "Griffin", "Critical roll in the left arm", 8)
    expect(card(erik, "Griffin")).to_contain_text("Which slot")
    erik.look("sheets-due")
    real_dice(erik, "Griffin", "Which slot", "4. Hand Actuator")
    expect(card(bob, "Griffin").get_by_role("group", name="Rolls due")).to_have_count(0)
    tab(erik, "Battle")
    expect(erik.main.locator(".goal", has_text="Wrecks")).to_contain_text("1 of 4")
    erik.main.get_by_role("region", name="End the battle").get_by_role("button", name="Wolfmen").click()
    erik.follow("Check it, and file it")
    erik.press("File the report")

    confirm_report(game.gm.call(), battle=battle, report=Report.from_json(play.fresh(battle).report))
    assert {each.unit.chassis: each.result for each in battle.deployments.all()} == {
        "Marauder": "Minor damage, 2 XP",
        "Hunchback": "Unharmed, 0.2 t of ammunition spent, 1 kill (Locust LCT-1V), 2.5 XP",
        "Griffin": "Heavy damage, 2 XP",
        "Wolverine": "Unharmed, 2 XP",
    }
    assert [loss["damage"] for loss in play.fresh(battle).report["losses"]] == ["destroyed", "minor"]
    assert play.purse(force)[0] == 1100

    # 75 tons at 1 SP, a fifth of a ton of ammunition at 5, and 55 tons at 2.
    erik.page.goto(force.url("repairs"))
    expect(erik.main.locator(".choice .nowrap")).to_have_text(["75 SP", "1 SP", "110 SP"])
    erik.main.get_by_label("Marauder").check()
    erik.main.get_by_label("Hunchback").check()
    erik.main.get_by_label("Griffin").uncheck()
    erik.total("76 SP")
    erik.press("Pay")

    # Only the Griffin is left unrepaired.
    following = play.engage(game, play.fresh(force), cost=0)
    erik.page.goto(following.url("paper_sheets"))
    marked = erik.main.get_by_role("article").filter(has=erik.page.locator(".diagram .lost"))
    expect(marked).to_contain_text(["Griffin"])
    expect(marked.get_by_role("img", name="left arm: armor 0 of 14, structure 7 of 9")).to_have_count(1)
    expect(marked.get_by_role("listitem").filter(has_text=", hit")).to_have_text(["Hand Actuator, hit"])
    erik.page.goto(following.url("tracker"))
    key(erik, "Phone sheets").click()
    expect(card(erik, "Griffin").get_by_role("img", name="left arm: armor 0 of 14, structure 7 of 9")).to_be_visible()
    assert erik.errors == bob.errors == []


@pytest.mark.parametrize("script", [True, False])
def test_a_location_opens_the_pad_until_it_is_hit_or_canceled(game, erik, sit, script):
    erik.tap("method", method="phone")
    seat = sit(game.player, erik.path, java_script_enabled=script)
    pad, leg = seat.page.locator("#hit-pad"), card(seat, "Griffin").get_by_role("radio", name="Left leg")
    leg.click()
    pad.get_by_text("Cancel").click()
    expect(pad).to_be_hidden()
    if script:
        leg.evaluate("leg => scrollBy(0, leg.getBoundingClientRect().bottom - innerHeight + 60)")
        box = leg.bounding_box()
        seat.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert leg.bounding_box()["y"] + box["height"] <= pad.bounding_box()["y"]
        leg.press("Escape")
        expect(pad).to_be_hidden()
    hit(seat, "Griffin", "Left leg", 5)
    expect(card(seat, "Griffin").get_by_role("img", name="Left leg: armor 13 of 18")).to_be_visible()
    expect(pad).to_be_hidden()
