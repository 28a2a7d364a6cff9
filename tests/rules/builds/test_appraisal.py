"""Battle Value and cost. The Atlas, the Mad Cat and the Manticore are published, with their working."""

import random
from fractions import Fraction

import pytest

from rules.builds.appraisal import NOT_COVERED, appraise
from rules.builds.equipment import all_equipment
from rules.builds.formulas import bv_of, price_of
from tests.builds import ATLAS, AXMAN, HOVER, HUNCHBACK, OMNI, PLATOON, QUAD, TANK, VTOL, altered


def steps(worked):
    return {step.label: step.amount for step in worked.steps}


@pytest.mark.parametrize(
    ("build", "ratings", "bv", "cost"),
    [
        (ATLAS, ("1155.6", "741.5"), 1897, 9_626_000),
        (OMNI, ("962.975", "1774.15"), 2737, 24_233_125),
        (TANK, ("523.8", "469.28"), 993, 2_640_800),
    ],
)
def test_the_published_workings(build, ratings, bv, cost):
    found = appraise(build)
    assert [rating.value for rating in found.ratings] == list(map(Fraction, ratings))
    assert (found.bv.whole, found.cost.whole, found.problems) == (bv, cost, ())


@pytest.mark.parametrize(
    ("build", "bv", "cost"), [(AXMAN, 1374, 11_840_510), (VTOL, 295, 570_350), (HOVER, 544, 729_250)]
)
def test_a_split_weapon_a_vtol_and_a_hovercraft(build, bv, cost):
    assert (appraise(build).bv.whole, appraise(build).cost.whole) == (bv, cost)


def test_the_working_says_why_a_weapon_counts_half():
    offense = steps(appraise(ATLAS).ratings[1])
    assert "Weapons count in full until they have made 24 heat" in offense
    assert offense["2 × Medium Laser"] == 92
    assert offense["Medium Laser (R), halved for its facing"] == 23
    assert offense["Medium Laser (R), halved for its facing, halved for heat"] == Fraction(23, 2)


@pytest.mark.parametrize(("case", "engine", "penalty"), [("", "", -30), ("ISCASE", "", 0), ("ISCASE", "Engine*3", -30)])
def test_case_protects_a_side_torso_unless_the_engine_would_go_with_it(case, engine, penalty):
    defense = steps(appraise(altered(HUNCHBACK, LT=f"IS Ammo AC/20*2;{case};{engine}")).ratings[0])
    assert defense.get("2 × AC/20 Ammo could explode", 0) == penalty


def test_ammunition_is_worth_no_more_than_its_weapons():
    offense = steps(appraise(altered(HUNCHBACK, LT="IS Ammo AC/20*12")).ratings[1])
    assert offense["AC/20 ammunition, held to the weapons' own BV"] == 178


@pytest.mark.parametrize(
    ("build", "problem"),
    [
        (altered(ATLAS, LA="@hand;Death Ray*2"), "The equipment table lacks Death Ray."),
        (altered(TANK, turret="Death Ray"), "The equipment table lacks Death Ray."),
        (altered(ATLAS, RT="Autocannon/20*9"), "The AC/20 in the right torso has 9 slots, and needs 10."),
        (altered(QUAD, LA="@leg;PPC*2"), "The PPC in the front left leg has 2 slots, and needs 3."),
        (altered(ATLAS, HD="Sensors"), "No slot holds its cockpit."),
        (altered(ATLAS, CT="Engine*6"), "No slot holds its gyro."),
        (altered(ATLAS, engine="xl"), "Its type of engine needs slots in both side torsos."),
        (altered(ATLAS, armor_type="cardboard"), "Its type of armor is unknown: cardboard."),
        (altered(TANK, engine="other"), "Its type of engine is unknown."),
        (altered(ATLAS, config="tripod"), NOT_COVERED),
        (altered(ATLAS, tons=135), NOT_COVERED),
        (altered(TANK, unit_type="supporttank"), NOT_COVERED),
        (PLATOON, NOT_COVERED),
    ],
)
def test_what_is_unknown_or_broken_is_named_and_gets_no_figure(build, problem):
    found = appraise(build)
    assert (found.bv, found.cost, found.problems) == (None, None, (problem,))


def test_every_item_has_a_bv_and_a_price():
    for item in (item for item in all_equipment().values() if not item.is_filler):
        tank = altered(TANK, rear=item.id)
        (mount,) = (mount for mount in tank.mounts if mount.location == "rear")
        assert (mount.item, price_of(tank, mount) >= 0, bv_of(tank, mount) >= -2) == (item, True, True)


def test_any_mix_of_equipment_gets_a_figure_or_a_reason():
    chance, items, figured = random.Random(16), list(all_equipment().values()), 0
    for _ in range(150):
        build = chance.choice([ATLAS, QUAD, OMNI, TANK, VTOL])
        places = ["LA", "RA", "LL"] if build.is_mech else ["body", "front", "rear", "turret"]
        marks = ["", "", " (R)", " (T)", " (ST)", " (ARMORED)", ":SIZE:2"]
        held = {
            place: ";".join(f"{item.id}{chance.choice(marks)}*{item.slots or 1}" for item in chance.sample(items, 2))
            for place in places
        }
        found = appraise(altered(build, walk=chance.randrange(12), **held))
        assert bool(found.problems) != bool(found.bv and found.bv.whole > 0 and found.cost.whole > 0)
        figured += not found.problems
    assert figured > 60
