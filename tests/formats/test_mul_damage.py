from decimal import Decimal
from fractions import Fraction

import pytest

from campaigns.formats.armament import bin_of, is_weapon
from campaigns.formats.mul import read_mul
from campaigns.formats.mul_damage import Blueprint, ammunition_spent, harm_of
from rules.chaos.crippling import Verdict, judge, judge_point
from rules.ruleset import default_ruleset
from rules.units import Damage, Kind
from tests.imports.files import CT, HD, LA, LL, LT, RA, RL, RT, ammo, at, entity, hit, mul

RULES = default_ruleset()
ARM = ["Shoulder", "Upper Arm Actuator"]
BUILD = {
    "config": "biped",
    "armor": {"points": {"CT": 20}},
    "slots": {
        "CT": ["Fusion Engine"] * 3 + ["Gyro"] * 6 + ["Fusion Engine"] * 3,
        "RT": ["Fusion Engine"] * 3 + ["IS Ammo LRM-10"],
        "RA": [*ARM, "PPC", "PPC", "PPC"],
        "LA": [*ARM, "Medium Laser", "Medium Laser"],
    },
    "weapons": [["PPC", "RA"], ["Medium Laser", "LA"], ["Medium Laser", "LA"]],
}


def machine(*inside, **options):
    return read_mul(mul(entity("Testbed TB-1", *inside, **options))).units[0]


def verdict(*inside, design=None, rules=RULES, **options):
    unit = machine(*inside, **options)
    return judge(rules, harm_of(unit, design or Blueprint(unit.kind)))


@pytest.mark.parametrize(
    ("inside", "damage", "reason", "immobile"),
    [
        ([at(RT, ammo(1, "IS Ammo AC/20", 0)), at(RA, '<slot index="4" type="Empty"/>')], "none", "no damage", False),
        ([at(CT, armor="Destroyed")], "minor", "armor damage only", False),
        ([at(CT, hit(9))], "heavy", "damage to the engine", False),
        ([at(CT, hit(4))], "heavy", "damage to the gyro", False),
        ([at(HD, hit(2))], "heavy", "damage to the sensors", False),
        ([at(RA, gone=True), at(LL, structure=1)], "heavy", "structure damage in the right arm and left leg", False),
        ([at(RT, gone=True)], "crippled", "right torso destroyed", False),
        ([at(CT, hit(1)), at(LT, hit(1))], "crippled", "2 engine hits", False),
        ([at(CT, hit(1), hit(5))], "crippled", "an engine hit and a gyro hit", False),
        ([at(HD, hit(2), hit(5))], "crippled", "sensors lost", False),
        ([at(CT, structure=9), at(LT, structure=9)], "crippled", "structure damage in 2 torsos", False),
        (
            [at(RA, "<blownOff/>"), at(LA, structure=1), at(LL, structure=1)],
            "crippled",
            "structure damage in 3 limbs",
            False,
        ),
        ([at(HD, gone=True)], "crippled", "head destroyed", True),
        ([at(HD, '<slot index="3" type="System" isDestroyed="true"/>')], "crippled", "cockpit destroyed", True),
        ([at(CT, hit(1), hit(2), hit(8))], "crippled", "3 engine hits", True),
        ([at(CT, hit(4), hit(5))], "crippled", "gyro destroyed", True),
        ([at(RL, gone=True), at(LL, gone=True)], "crippled", "2 legs lost", True),
        ([at(CT, gone=True)], "destroyed", "center torso destroyed", False),
        ([at(CT, structure="Destroyed")], "destroyed", "center torso destroyed", False),
    ],
)
def test_a_mech_is_judged_by_what_all_have_in_common(inside, damage, reason, immobile):
    assert verdict(*inside) == Verdict(damage, reason, immobile)


@pytest.mark.parametrize("hits", [4, "Dead"])
def test_pilot_hits_do_not_raise_the_bill(hits):
    assert verdict(at(CT, armor=3), hits=hits).damage == "minor"


def test_a_quad_walks_on_two_legs():
    assert verdict(at(RL, gone=True), at(RA, gone=True), moves="Quad").damage == "heavy"


def test_a_house_rule_moves_the_line():
    lenient = RULES.with_house_rules({"crippling.torsos": "3"})
    assert verdict(at(CT, structure=9), at(LT, structure=9), rules=lenient).damage == "heavy"


@pytest.mark.parametrize(
    ("inside", "damage", "reason"),
    [
        ([at(CT, armor=20)], "none", "no damage"),
        ([at(CT, hit(8), hit(9))], "crippled", "gyro destroyed"),
        ([at(RT, gone=True)], "crippled", "3 engine hits; right torso destroyed"),
        ([at(RA, hit(4, "PPC")), at(LA, hit(3, "Medium Laser"))], "heavy", "damage to the PPC and Medium Laser"),
        ([at(RA, hit(4, "PPC")), at(LA, gone=True)], "crippled", "all weapons lost"),
    ],
)
def test_a_known_design_is_judged_by_its_own_slots(inside, damage, reason):
    judged = verdict(*inside, design=Blueprint(Kind.MECH, build=BUILD))
    assert (judged.damage, judged.reason) == (damage, reason)


@pytest.mark.parametrize(
    ("inside", "damage", "immobile"),
    [
        (['<motive damage="0" penalty="0"/>', '<tcriticals commander="hit"/>'], "none", False),
        ([at(1, armor=1)], "minor", False),
        (['<motive damage="1" penalty="2"/>'], "heavy", False),
        ([at(5, armor=0)], "crippled", False),
        ([at(5, hit(1, "Autocannon/5"))], "crippled", False),
        (['<motive damage="5" penalty="2"/>'], "crippled", True),
        (['<tcriticals engine="hit"/>'], "crippled", True),
        ([at(4, gone=True)], "destroyed", False),
    ],
)
def test_a_vehicle(inside, damage, immobile):
    tank = Blueprint(Kind.VEHICLE, walk=5, build={"equipment": {"turret": ["Autocannon/5"]}})
    judged = verdict(*inside, design=tank, moves="Tracked")
    assert (judged.damage, judged.immobile) == (damage, immobile)


def test_a_vtol_without_its_rotor_is_grounded():
    assert verdict(at(5, gone=True), moves="VTOL") == Verdict("crippled", "rotor destroyed", True)


@pytest.mark.parametrize(("left", "damage"), [(6, "none"), (3, "heavy"), (2, "crippled"), (0, "destroyed")])
def test_a_fighter_is_crippled_by_losing_more_than_half_its_structure(left, damage):
    fighter = Blueprint(Kind.FIGHTER, Decimal(50), walk=6)
    assert verdict(f'<structural integrity="{left}"/>', design=fighter, moves="Aerodyne").damage == damage


def test_a_fighters_wings_count_among_its_weapons():
    fighter = Blueprint(Kind.FIGHTER, build={"equipment": {"nose": ["PPC"], "left_wing": ["Small Laser"]}})
    nose, wing = at(0, hit(1, "PPC")), at(1, hit(1, "Small Laser"))
    assert [verdict(*hits, design=fighter).damage for hits in ([nose], [nose, wing])] == ["heavy", "crippled"]


@pytest.mark.parametrize(("left", "damage"), [(8, "heavy"), (7, "crippled"), (0, "destroyed")])
def test_a_platoon_is_crippled_at_three_quarters(left, damage):
    assert verdict(at(0, structure=left), at(1, structure=0), moves="Leg").damage == damage


@pytest.mark.parametrize(("lost", "damage"), [(0, "minor"), (1, "heavy"), (2, "crippled")])
def test_a_squad_is_crippled_at_half(lost, damage):
    suits = [at(4, armor=2), *(at(trooper + 1, gone=True) for trooper in range(lost))]
    assert verdict(*suits, moves="Jump", size=4).damage == damage


@pytest.mark.parametrize(("lost", "damage"), [(0, "minor"), (2, "heavy"), (3, "crippled"), (5, "destroyed")])
def test_a_point_is_judged_as_one_unit(lost, damage):
    point = [Verdict(Damage.DESTROYED, "")] * lost + [Verdict(Damage.MINOR, "")] * (5 - lost)
    assert judge_point(RULES, point).damage == damage


def test_ammunition_is_counted_in_tons_with_the_bins_that_were_lost():
    bins = [ammo(1, "IS Ammo AC/20", 2), ammo(2, "IS Machine Gun Ammo - Half", 50), ammo(3, "IS Gauss Ammo", 6)]
    unit = machine(at(LT, *bins, ammo(4, "ISMinePod Ammo", 1)), at(RT, gone=True))
    spent, unknown = ammunition_spent(unit, Blueprint(Kind.MECH, build=BUILD))
    assert spent == {"introductory": Fraction("0.6") + Fraction("0.25") + 1, "standard": Fraction("0.25")}
    assert unknown == ["ISMinePod Ammo"]


@pytest.mark.parametrize(
    ("name", "level", "shots"),
    [
        ("Clan Ammo LRM-20 (omnipod)", "standard", 6),
        ("IS Ammo SRM-6 Narc-capable", "standard", 15),
        ("IS LB 10-X Cluster Ammo", "standard", 10),
        ("IS Ammo AC/2", "introductory", 45),
        ("ISHeavyGauss Ammo", "standard", 4),
        ("CLAMS Ammo", "standard", 24),
        ("ISArrowIV Homing Ammo", "advanced", 5),
        ("ISEnhancedLRM10 Ammo", "advanced", 12),
        ("ISEnhancedLRM5 Ammo Artemis-capable", "advanced", 24),
        ("IS Ammo AC/10 Primitive", "standard", 8),
        ("IS Ammo AC/10 Precision", "standard", 5),
        ("IS Ammo MML-9 LRM Swarm", "standard", 13),
        ("IS Ammo MML-9 SRM Fragmentation", "standard", 11),
    ],
)
def test_ammunition_is_known_by_its_name(name, level, shots):
    assert (bin_of(name).level, bin_of(name).shots, is_weapon(name)) == (level, shots, False)
