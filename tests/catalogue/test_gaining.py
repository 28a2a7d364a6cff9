"""Units that were acquired before the catalogue had their builds."""

import pytest

from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import design_named
from campaigns.catalogue.starter import install_starter_designs
from campaigns.core.audit import faults_in
from campaigns.core.models import Entry
from campaigns.roster.refits import refit_unit
from tests import play
from tests.catalogue.files import blk, for_campaign, for_site
from tests.formats.lists import mekbay, mekbay_row

MOLE, ATLAS = "Mole Tank (AC)", "Atlas AS7-D"


def visit(game):
    assert game.player.client.get(game.campaign.path).status_code == 200


def gains(game):
    return Entry.objects.filter(campaign=game.campaign, kind="catalogue.builds")


@pytest.fixture
def mole(game, force):
    for_site(
        mekbay(
            *(
                mekbay_row("Mole Tank", model, tons=45, type="Tank", subtype="Combat Vehicle", movement="Tracked")
                for model in ("(AC)", "(LRM)")
            )
        )
    )
    play.give(game, force, MOLE)
    return play.unit(force, MOLE)


def test_a_unit_keeps_the_build_that_it_was_acquired_with(game, force):
    for_site(blk())
    play.give(game, force, MOLE)
    for_site(blk(armor="1\n1\n1\n1\n1"))
    visit(game)
    assert (design_named(game.campaign, MOLE).built.armor["front"], gains(game).count()) == (1, 0)
    assert play.unit(force, MOLE).built.armor["front"] == 20


def test_it_gains_one_from_the_site_and_keeps_its_figures_and_can_still_be_undone(game, mole):
    given = Entry.objects.filter(campaign=game.campaign).latest("number")
    assert mole.built is None
    for_site(blk())
    visit(game)
    visit(game)
    assert (play.fresh(mole).built.armor["front"], play.fresh(mole).bv) == (20, mole.bv)
    assert [entry.actor for entry in gains(game)] == ["Warchest"]
    assert "gained" not in play.fresh(mole).figures()["build"]
    play.take_back(game.gm, given)
    assert (play.fresh(mole).retired, faults_in(game.campaign)) == (True, [])


def test_undoing_a_gms_import_takes_back_the_builds_that_it_gave(game, mole):
    imported = for_campaign(game, blk())
    visit(game)
    assert play.fresh(mole).built
    play.take_back(game.gm, imported)
    assert (play.fresh(mole).build, faults_in(game.campaign)) == ({}, [])


def test_undoing_a_refit_from_before_gives_the_former_designs_build(game, force, mole):
    play.fund(game, force, sp=100_000)
    refit = refit_unit(game.gm.call(), unit=mole, refit="ab", design=design_named(game.campaign, "Mole Tank (LRM)"))
    for_site(blk())
    for_site(blk(Model="(LRM)", **{"Turret Equipment": "LRM 10"}))
    visit(game)
    assert [weapon.name for weapon in play.fresh(mole).built.weapons] == ["LRM 10"]
    play.take_back(game.gm, refit)
    assert [weapon.name for weapon in play.fresh(mole).built.weapons] == ["AC/5"]
    assert faults_in(game.campaign) == []


def test_a_namesake_of_another_weight_gives_none(game, mole):
    for_site(blk(tonnage="50"))
    visit(game)
    assert (play.fresh(mole).built, gains(game).count()) == (None, 0)


def test_an_older_sites_starter_designs_and_their_units_gain_builds(game, force):
    Design.objects.update(build={})
    for_campaign(game, mekbay(mekbay_row("Atlas", "AS7-D", tons=100, bv=1900)))
    play.give(game, force, ATLAS)
    install_starter_designs()
    visit(game)
    assert [unit.built.heat_sinks for unit in force.units.filter(bv=1900)] == [20]
    assert (design_named(game.campaign, ATLAS).built.tons, faults_in(game.campaign)) == (100, [])
