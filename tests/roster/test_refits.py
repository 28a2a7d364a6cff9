from decimal import Decimal

import pytest

from campaigns.catalogue.actions import type_in_design
from campaigns.catalogue.models import Design
from campaigns.core.approvals import approve, decline
from campaigns.formats.listed import Listed
from campaigns.market.sales import sell_units
from campaigns.roster.corrections import correct_unit
from campaigns.roster.models import Gear
from campaigns.roster.refits import buy_field_guns, refit_infantry, refit_unit
from rules.units import Kind, TechBase
from tests.play import design, engage, fresh, fund, give, purse, unit, waiting
from tests.roster.building import artillerists, batter
from tests.roster.checks import Form, made, proven, refused


@pytest.fixture(autouse=True)
def _funded(game, force):
    fund(game, force, sp=1000)


@pytest.fixture
def upgrade(game, force):
    return {"unit": unit(force, "Marauder"), "design": design(game, "Marauder MAD-5D")}


@pytest.mark.parametrize(("refit", "sp", "tracks"), [("ab", 75, 0), ("cd", 150, 1), ("ef", 300, 2)])
def test_a_refit_is_paid_when_the_gm_approves_its_class(game, force, upgrade, refit, sp, tracks):
    proven(game, game.player, refit_unit, refit=refit, **upgrade)
    assert purse(force) == (0, 1000, 0)
    proven(game, game.gm, approve, approval=waiting(force))
    after = fresh(upgrade["unit"])
    assert (purse(force), after.downtime) == ((0, 1000 - sp, 0), tracks)
    assert (after.name, after.bv, after.rules_level, after.worth) == ("Marauder MAD-5D", 1787, "standard", 750)


def test_a_vehicle_refits_at_half_the_rate(game, force):
    tank = give(game, force, "Pegasus Scout Hover Tank")
    refit_unit(game.gm.call(), unit=tank, refit="ab", design=design(game, "Pegasus Scout Hover Tank (3058 Upgrade)"))
    assert purse(force) == (0, 1000 - 18, 0)


def test_an_omni_reconfigures_at_once_with_no_surcharge(game, force):
    omni = give(game, force, "Timber Wolf Prime")
    refused("not a configuration", game.player, refit_unit, unit=omni, refit="omni", design=design(game, "Orion"))
    proven(game, game.player, refit_unit, unit=omni, refit="omni", design=design(game, "Timber Wolf A"))
    assert (purse(force), fresh(omni).bv, fresh(omni).downtime) == ((0, 1000 - 19, 0), 2854, 0)


def test_refits_that_cannot_be_done(game, shared_force, upgrade):
    marauder = upgrade["unit"]
    refused("not an Omni", game.player, refit_unit, refit="omni", **upgrade)
    refused("75-ton", game.player, refit_unit, unit=marauder, refit="ef", design=design(game, "Wasp"))
    refused("Name the design", game.player, refit_unit, unit=marauder, refit="ab")
    refused("belongs to player", game.partner, refit_unit, refit="ab", **upgrade)
    batter(game, marauder, damage="crippled")
    refused("Repair it first", game.player, refit_unit, refit="ab", **upgrade)
    batter(game, marauder, downtime=1)
    refused("in the shop", game.player, refit_unit, refit="ab", **upgrade)


def test_a_request_that_waited_is_checked_again(game, force, upgrade):
    refit_unit(game.player.call(), refit="ef", **upgrade)
    fund(game, force, sp=10)
    refused("can raise only 10", game.gm, approve, approval=waiting(force))
    decline(game.gm.call(), approval=waiting(force))
    assert purse(force) == (0, 10, 0)


@pytest.mark.parametrize("fate", ["sold", "removed", "refitted"])
def test_a_request_lapses_with_its_unit_and_no_other(game, force, upgrade, fate):
    refit_unit(game.player.call(), refit="ef", **upgrade)
    request, tank = waiting(force), give(game, force, "Pegasus Scout Hover Tank")
    better = design(game, "Pegasus Scout Hover Tank (3058 Upgrade)")
    refit_unit(game.player.call(), unit=tank, refit="ab", design=better)
    if fate == "sold":
        proven(game, game.player, sell_units, force=force, units=[upgrade["unit"]])
    elif fate == "removed":
        correct_unit(game.gm.call(), unit=upgrade["unit"], downtime=0, kills=0, remove=True, reason="Stolen")
    else:
        refit_unit(game.gm.call(), refit="ab", **upgrade)
    assert (fresh(request).status, waiting(force).payload["unit"]) == ("lapsed", str(tank.pk))


def test_a_request_lapses_when_the_force_deploys(game, force, upgrade):
    refit_unit(game.player.call(), refit="ab", **upgrade)
    request = waiting(force)
    engage(game, force, cost=0)
    refused("lapsed", game.gm, approve, approval=request)


def test_an_infantry_refit_rounds_up_for_each_trooper(game, force):
    platoon = give(game, force, "Foot Platoon (Rifle)")
    guns = {"unit": platoon, "equipment": "Lasers"}
    refused("28 foot troopers", game.player, refit_infantry, design=design(game, "Jump Platoon (Laser)"), **guns)
    refused("availability roll", game.player, refit_infantry, design=design(game, "Foot Platoon (Laser XCT)"), **guns)
    refused("Only conventional", game.player, refit_infantry, unit=unit(force, "Marauder"), equipment="Lasers")
    proven(game, game.player, refit_infantry, design=design(game, "Foot Platoon (Laser)"), **guns)
    assert (purse(force), fresh(platoon).name) == ((0, 1000 - 28 * 2, 0), "Foot Platoon (Laser)")


def test_only_artillerists_buy_field_guns(game, force):
    guns, platoon = {"weapon": "AC/5", "guns": 3, "cbills_each": 125_000}, artillerists(game, force)
    refused("Artillerists", game.player, buy_field_guns, unit=give(game, force, "Foot Platoon (Rifle)"), **guns)
    refused("1 or more", game.player, buy_field_guns, unit=platoon, **guns | {"guns": -3})
    proven(game, game.player, buy_field_guns, unit=platoon, **guns)
    assert (purse(force), str(Gear.objects.get(unit=platoon))) == ((0, 1000 - 38, 0), "3 × AC/5")


def test_the_refit_pages(game, force):
    form = Form(game.player, unit(force, "Marauder"), "refit").rejects("design", refit="cd", design="Wasp")
    form.send(refit="cd", design="MAD-5D")
    assert game.gm.client.post(waiting(force).path).status_code == 302
    platoon = artillerists(game, force)
    Form(game.player, platoon, "equip").rejects("equipment", equipment="").send(equipment="Flak armor")
    form = Form(game.player, platoon, "field_guns").rejects("cbills_each", weapon="AC/10", cbills_each="")
    form.send(weapon="AC/10", guns=2, cbills_each="200k")
    assert purse(force) == (0, 1000 - 150 - 28 * 7 - 40, 0)


def typed_in(game, chassis, **figures):
    return made(Design, type_in_design(game.gm.call(), unit=Listed(chassis, "", Kind.MECH, Decimal(75), **figures)))


def test_a_refit_keeps_the_chassis_and_tech_base_unless_a_gm_overrules(game, force):
    work = {"unit": unit(force, "Marauder"), "refit": "ab"}
    for other in (design(game, "Orion"), design(game, "Timber Wolf Prime"), typed_in(game, "Marauder II Custom")):
        refused("not a variant of the Marauder", game.player, refit_unit, design=other, **work)
    clan = typed_in(game, "Marauder C", tech_base=TechBase.CLAN)
    refused("keeps the tech base", game.player, refit_unit, design=clan, **work)
    refused("its design already", game.player, refit_unit, design=design(game, "Marauder MAD-3R"), **work)
    refit_unit(game.gm.call(overruling="A proxy"), design=design(game, "Orion"), **work)
    assert fresh(work["unit"]).chassis == "Orion"


def test_a_typed_in_design_need_only_mention_the_chassis(game, force):
    marauder = unit(force, "Marauder")
    for variant in (typed_in(game, "Bob's marauder"), design(game, "Marauder MAD-5D")):
        refit_unit(game.gm.call(), unit=marauder, refit="ab", design=variant)
        assert fresh(marauder).name == variant.name
