"""From slots to items, and a build as JSON."""

import json

import msgspec
import pytest

from rules.builds.equipment import equipment_called
from rules.builds.filed import open_build
from rules.builds.slots import System, read_line
from rules.builds.storage import dump, load
from rules.refusal import Refusal
from tests import builds
from tests.builds import ATLAS, AXMAN, OMNI, QUAD, TANK, VTOL, altered


@pytest.mark.parametrize(
    ("spelling", "clan", "key"),
    [
        ("isac20", False, "Autocannon/20"),
        ("Endo-Steel", True, "Clan Endo Steel"),
        ("ER Large Laser", False, "ISERLargeLaser"),
        ("ER Large Laser", True, "CLERLargeLaser"),
        ("Medium Laser", True, "Medium Laser"),
    ],
)
def test_any_spelling_finds_its_row_and_the_chassis_settles_a_shared_one(spelling, clan, key):
    assert equipment_called(spelling, clan=clan).id == key


def test_a_row_has_what_a_sheet_shows():
    lrm, heavy, rounds = map(equipment_called, ("LRM 20", "ISHeavyGaussRifle", "IS Ammo LRM-20"))
    assert (lrm.heat, str(lrm.damage), lrm.rack.long, lrm.group, lrm.ranges) == (6, "1", 20, 5, (6, 7, 14, 21))
    assert (str(heavy.damage), heavy.explosive) == ("25/20/10", True)
    assert (rounds.family, rounds.shots, rounds.explosion) == (lrm.family, 6, 20)


@pytest.mark.parametrize(
    ("text", "ours"),
    [
        ("ISMediumLaser (r) (omnipod)", "Medium Laser (R) (OMNIPOD)"),
        ("Fusion Engine (armored)", "Engine (ARMORED)"),
        ("Cargo (2.5 tons)", "Cargo:SIZE:2.5"),
        ("Cargo:OMNI:SIZE:3.0", "Cargo (OMNIPOD):SIZE:3"),
        ("ISMachine Gun(ST)", "Machine Gun (ST)"),
        ("- Empty -", ""),
        ("Death  Ray (R)", "Death Ray (R)"),
    ],
)
def test_a_line_has_one_spelling_that_reads_back(text, ours):
    assert read_line(text).text == ours
    assert read_line(ours) == read_line(text)


def test_slots_become_items():
    assert [(each.name, each.location) for each in ATLAS.weapons if each.location in ("CT", "RT")] == [
        *[("Medium Laser (R)", "CT")] * 2,
        ("AC/20", "RT"),
    ]
    assert [len(ATLAS.bins_for(weapon)) for weapon in ATLAS.weapons if weapon.item.family] == [2, 2, 1]
    assert [(slot.name, slot.roll_again) for slot in OMNI.slots["HD"][2:4]] == [
        ("Cockpit", False),
        ("Ferro-Fibrous", True),
    ]
    assert (len(ATLAS.slots["LA"]), len(QUAD.slots["LA"]), OMNI.system_slots(System.ENGINE, "LT")) == (12, 6, 2)


def test_a_split_weapon_lies_in_both_locations_and_counts_as_the_torsos():
    split = altered(ATLAS, RA="@arm;Autocannon/20*8", RT="Autocannon/20*2")
    (cannon,) = (weapon for weapon in split.weapons if weapon.name == "AC/20")
    assert (cannon.location, cannon.locations, len(cannon.positions), split.faults) == ("RT", ("RA", "RT"), 10, ())


def test_each_artemis_serves_one_launcher_and_an_array_takes_four_guns():
    build = altered(TANK, turret="LRM 10*3;ISArtemisIV*2", front="Machine Gun*5;ISMGA")
    served = [[each.name for each in build.attached(weapon)] for weapon in build.weapons if weapon.turret]
    assert served == [["Artemis IV FCS"], ["Artemis IV FCS"], []]
    assert len(build.attached(*build.flagged("mg-array"))) == 4


def test_case_is_listed_or_comes_with_a_clan_chassis():
    assert [AXMAN.case_in("LT"), AXMAN.case_in("RT"), OMNI.case_in("LT"), OMNI.case_in("LA")] == ["case", ""] * 2


def test_structure_and_diagrams():
    assert [sum(each.structure.values()) for each in (ATLAS, QUAD, TANK, VTOL)] == [152, 130, 30, 15]
    assert [each.diagram for each in (ATLAS, QUAD, TANK, VTOL, builds.SUITS)] == [
        "biped",
        "quad",
        "vehicle",
        "vtol",
        "",
    ]


def test_a_build_is_small_and_comes_back_whole_in_any_order_of_keys():
    for build in (ATLAS, AXMAN, QUAD, TANK, builds.SUITS, builds.PLATOON):
        text = json.dumps(dump(build), sort_keys=True)
        assert (load(json.loads(text)), len(text) < 900) == (build, True)
        assert [each.positions for each in load(json.loads(text)).mounts] == [each.positions for each in build.mounts]


def test_an_unknown_name_cannot_pass_for_the_short_form():
    odd = altered(TANK, contents={"front": ("@core", "PPC*9;PPC")})
    assert (load(dump(odd)).weapons, len(load(dump(odd)).unknown)) == ((), 2)


def test_the_first_releases_shape_opens():
    first = {
        **{"config": "tracked", "unit_type": "tank", "role": "", "engine": {"type": "fusion"}},
        "armor": {"type": "standard", "points": dict(TANK.armor)},
        "equipment": {
            "body": ["ISLRM10 Ammo", "ISSRM6 Ammo"],
            "front": ["ISMediumLaser"],
            "turret": ["ISLRM10", "ISSRM6", "Particle Cannon"],
        },
    }
    assert open_build(first, kind="vehicle", tons=60, walk=4, jump=None) == TANK


def test_a_later_version_and_an_endless_list_are_refused():
    with pytest.raises(Refusal, match="later Warchest"):
        load({**dump(TANK), "v": 3})
    with pytest.raises(msgspec.ValidationError):
        load({**dump(TANK), "contents": {"front": "PPC*999;" * 1000}})
