"""Two players take a contract from the roll to both statements, in Chromium, and never reload a page."""

import pytest
from playwright.sync_api import expect

from campaigns.catalogue.starter import install_starter_designs
from campaigns.core.approvals import approve
from campaigns.core.audit import faults_in
from campaigns.core.force_actions import found_force
from campaigns.core.models import Force
from campaigns.roster.company import buy_first_unit
from campaigns.roster.construction.acceptance import submit_force
from rules.dice import RandomDice
from tests import play
from tests.cast import Cast


@pytest.fixture
def league(transactional_db, monkeypatch):
    """Every 2d6 is 8: a small game is 150 tons of Sabotage."""
    monkeypatch.setattr(RandomDice, "roll", lambda self, count, sides: (4,) * count)
    install_starter_designs()
    cast = Cast(economy="fortune")
    companies = {
        "Wolfmen": (cast.player, play.LANCE[:3]),
        "Bonecrushers": (cast.rival, ("Wolverine WVR-6R", "Jenner JR7-D", "Wasp WSP-1A")),
    }
    for name, (person, designs) in companies.items():
        force = Force.objects.get(
            pk=found_force(person.call(), name=name, faction="mercenary", formation="lance").answer["id"]
        )
        for each in designs:
            buy_first_unit(person.call(), force=force, design=play.design(cast, each))
        submit_force(person.call(), force=force)
        approve(cast.gm.call(), approval=play.waiting(force))
    return cast


def bid(seat, typed, shown):
    seat.follow("Bid", exact=True)
    seat.change(lambda: seat.main.get_by_label("Your bid").fill(typed))
    seat.total(f"{shown} C-bills")


def flash(seat, text):
    expect(seat.page.locator("#flash")).to_contain_text(text)
    seat.page.get_by_role("button", name="Dismiss").click()


def take(seat, clause, points):
    seat.tick(points, seat.main.get_by_role("group", name=clause, exact=True))


def test_from_the_roll_to_both_statements(league, sit):
    erik, bob = (
        sit(person, league.campaign.path, color_scheme=scheme)
        for person, scheme in ((league.player, "dark"), (league.rival, "light"))
    )
    erik.follow("Roll a contract")
    erik.main.get_by_label("Small").check()
    erik.press("Roll it")
    erik.sees("Contract 1: Sabotage")

    bid(bob, "4 000 000", "4,000,000")
    bob.look("30-bid")
    bob.press("Seal the bid")
    erik.sees("Has bid")
    expect(erik.main).not_to_contain_text("4,000,000")
    erik.look("31-sealed")
    bid(erik, "3.5m", "3,500,000")
    erik.press("Seal the bid")
    expect(bob.page.locator("#flash")).to_contain_text("Wolfmen wins Contract 1: Sabotage at 3,500,000 C-bills")
    bob.look("32-reveal")
    flash(bob, "Bonecrushers defends")

    for seat, total in ((erik, "130 of 150 t"), (bob, "110 of 150 t")):
        seat.follow("Choose your force")
        seat.total(total)
        seat.press("Lock the force")
    flash(erik, "forces for Contract 1")

    erik.follow("Choose your clauses")
    take(erik, "Salvage Rights", "2 points")
    take(erik, "Paid Transport", "1 point")
    erik.total("0 points left")
    erik.press("Lock the clauses")
    bob.follow("Choose support")
    bob.follow("Use")
    bob.total("BV left")
    bob.look("33-support")
    bob.press("Take this support")
    bob.follow("Choose your clauses")
    take(bob, "Minefields", "1 point")
    take(bob, "Loss Compensation", "2 points")
    bob.change(lambda: bob.main.get_by_role("textbox", name="Secret hexes").fill("0507 b0608"))
    bob.press("Lock the clauses")
    flash(erik, "To battle!")
    erik.sees("Hexes sealed")
    erik.follow("Contract sheet")
    erik.look("34-sheet")
    for paper in ("A4", "Letter"):
        assert erik.page.pdf(format=paper).count(b"/Type /Page\n") == 1

    erik.follow("Back to the contract")
    erik.follow("Report", exact=True)
    erik.tick("Wolfmen succeeded")
    erik.tick("Wolfmen", erik.main.get_by_role("group", name="Who holds the field?"))
    erik.tick("Destroyed", erik.main.get_by_role("group", name="Wasp"))
    erik.press("File the report")
    erik.sees("It decides whether Bonecrushers has broken its contract.")
    erik.change(lambda: erik.main.get_by_label("How did the battle end?").select_option(label="Time ran out"))
    erik.press("File the report")
    bob.follow("Review")
    bob.look("35-review")
    bob.press("Confirm")
    flash(erik, "is settled")
    for seat in (erik, bob):
        seat.sees("Statement of Wolfmen")
        seat.sees("Statement of Bonecrushers")
        seat.sees("0507, B0608")
    erik.look("36-statements")
    bob.follow("Contracts")
    bob.follow("Standings")
    bob.sees("1 success, 0 failures")
    bob.look("37-standings")
    assert faults_in(league.campaign) == []
    assert erik.errors + bob.errors == []
