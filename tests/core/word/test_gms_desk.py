"""A GM prepares and mends a game night, in Chromium."""

import re

from playwright.sync_api import expect

from campaigns.battles.models import Battle
from campaigns.battles.report import UnitReport
from campaigns.core.house_rules import set_house_rules
from campaigns.opposition.models import NpcUnit
from campaigns.roster.repairs import do_work
from campaigns.tracks.models import Track
from tests import play
from tests.site.table import DESK


def test_a_gm_generates_changes_a_rule_overrules_and_undoes(game, force, sit):
    # So that no generated track lets the whole lance deploy.
    set_house_rules(game.gm.call(), figures={"generator.terms.least_units_fielded": "0"})
    gm = sit(game.gm, f"{game.campaign.path}tracks/", viewport=DESK)
    gm.follow("Generate")
    gm.tick("Arc of 3")
    gm.total(re.compile(r"Adds \d+ tracks"))
    gm.press("Add to the campaign")
    assert Track.objects.count() >= 3

    gm.page.goto(force.url("force_tracks"))
    gm.follow("Read and buy")
    gm.press("Buy for")
    battle = Battle.objects.get()
    gm.follow("Deploy")
    for box in gm.main.locator("input[name=units]:not(:checked)").all()[::-1]:
        gm.change(gm.main.locator(f"input[value='{box.get_attribute('value')}']").check)
    gm.change(lambda: gm.main.get_by_label("Overrule this as the GM").fill("The whole lance came"))
    gm.look("desk-overrule")
    gm.press("Deploy")
    assert battle.deployments.count() == 4

    gm.press("Generate and reveal")
    gm.sees(NpcUnit.objects.first().name)

    marauder, before = play.unit(force, "Marauder"), play.purse(force)
    settled = play.settle(game, battle, {marauder: UnitReport(damage="minor")}, met=[0])
    player = sit(game.player, force.url("repairs"))
    player.total("Bill: 75 SP")
    gm.menu("Rules")
    gm.follow("Change Repair, SP a ton: 'Mechs and fighters")
    gm.change(lambda: gm.main.get_by_label("Minor").fill("0,2"))
    gm.press("Save house rules")
    player.total("Bill: 15 SP")
    do_work(game.player.call(), force=force, orders={f"repair-{marauder.pk}": None})

    gm.page.goto(f"{settled.path}undo/?next={battle.url('report')}")
    gm.sees("paid 15 SP")
    gm.sees("status settled → fighting")
    gm.change(lambda: gm.main.get_by_label("Reason").fill("We misread the map"))
    gm.look("desk-undo")
    gm.press("Undo all 2")
    expect(gm.page).to_have_url(re.compile("/report/$"))
    assert play.fresh(settled).undone_by.reason == "We misread the map"
    assert (play.purse(force), play.fresh(marauder).damage) == (before, "none")
    assert gm.errors == player.errors == []
