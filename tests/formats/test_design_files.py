import pytest

from campaigns.formats.listed import Unreadable
from campaigns.formats.reading import read_file
from tests.catalogue.files import UNITS_TXT, blk, mtf, platoon
from tests.formats.lists import REAL_MEGAMEK, REAL_MEKBAY, real_data, real_list

SAVINGS = {
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "cp1252": lambda text: text.encode("cp1252"),
    "spaced out": lambda text: f"# Saved by hand\n\n{text}".replace("\n", " \n\n  ").encode(),
}


def unit(content):
    (only,) = read_file(content).to_json()["units"]
    return only


def test_a_mtf_gives_the_figures_and_the_build():
    badger = unit(mtf())
    build = badger.pop("build")
    assert badger == {
        **{"name": "Badger BGR-1", "chassis": "Badger", "model": "BGR-1", "kind": "mech", "tons": 55, "year": 2802},
        **{"tech_base": "inner_sphere", "rules_level": "introductory", "walk": 5, "jump": 3},
        **{"base_guessed": False, "omni": False, "unofficial": False},
    }
    assert build["engine"] == {"rating": 275, "type": "xl", "clan": False}
    assert (build["structure"], build["gyro"], build["armor"]["type"]) == ("endo_steel", "standard", "ferro_fibrous")
    assert [build["armor"]["points"][place] for place in ("LA", "HD", "LTR", "RTR", "CTR")] == [10, 15, 18, 19, 20]
    assert build["heat_sinks"] == {"count": 12, "type": "double"}
    assert build["slots"]["HD"] == ["Head Part", "Cargo:SIZE:1.0", "", "", "", ""]
    assert build["weapons"] == [["PPC", "RA"], ["Small Laser (R)", "CT"], ["Small Laser (R)", "CT"]]


@pytest.mark.parametrize(
    ("header", "name"),
    [
        (["Version:1.0", "Badger", "BGR-1"], "Badger BGR-1"),
        (["Version:1.2", "Generator:A tool", "Badger", ""], "Badger"),
        (["CHASSIS: Cat", "clanname:Wolf", "model:"], "Cat (Wolf)"),
    ],
)
def test_old_and_new_headers(header, name):
    assert unit(mtf(header=header))["name"] == name


@pytest.mark.parametrize(
    ("engine", "sort"),
    [("300 XXL Engine", "xxl"), ("100 I.C.E. Engine", "ice"), ("90 Fuel-Cell", "fuel_cell"), ("200 Fusion", "fusion")],
)
def test_engines(engine, sort):
    assert unit(mtf(engine=engine))["build"]["engine"]["type"] == sort


def test_patchwork_armor_has_its_points_last():
    assert unit(mtf(**{"LA armor": "Reactive(Inner Sphere):26"}))["build"]["armor"]["points"]["LA"] == 26


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("content", [mtf("Bädger"), blk(Name="Möle"), UNITS_TXT], ids=["mtf", "blk", "Units.txt"])
def test_however_it_was_saved(content, saving):
    assert read_file(SAVINGS[saving](content.decode())).to_json() == read_file(content).to_json()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (mtf(mass="heavy"), 'on line 8, its tonnage, "heavy", is not a number'),
        (mtf(mass=None), "no line for its mass"),
        (mtf(**{"rules level": 9}), "on line 7, its rules level"),
        (mtf(chassis=""), "it has no name"),
        (blk(tonnage=None), "it has no tonnage"),
        (blk(UnitType="Warship"), "it is a WarShip, which campaigns have no rules for"),
        (blk(type="Martian"), "on line 18, its tech base"),
    ],
    ids=range(7),
)
def test_a_faulty_design_is_refused_with_its_line(content, message):
    with pytest.raises(Unreadable, match=message):
        read_file(content)


def test_a_file_cut_short_gives_no_half_build():
    reading = read_file(mtf().partition(b"Right Leg:")[0])
    assert (reading.units[0].build, "cut short" in reading.warnings[0]) == ({}, True)


def test_a_blk_gives_the_figures_and_the_build():
    mole = unit(blk())
    assert (mole["name"], mole["kind"], mole["tons"], mole["walk"]) == ("Mole Tank (AC)", "vehicle", 45, 4)
    assert mole["build"]["armor"]["points"] == {"front": 20, "right": 18, "left": 17, "rear": 12, "turret": 22}
    assert (mole["build"]["engine"], mole["build"]["equipment"]) == ({"type": "ice"}, {"turret": ["Autocannon/5"]})
    # (89 × 2.5 + 25 × 1.5) × 0.9 × 1.2 + (70 + 22.5) × 1.12, and (135,000 + 45,000 + 25,000 + 60,000 + 5,000
    # + 125,000) × 1.45.
    assert (mole["bv"], mole["cost"], mole["worked"]) == (384, 572_750, ["bv", "cost"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("IS", ("inner_sphere", "standard")),
        ("Clan Level 3", ("clan", "advanced")),
        ("Mixed (Clan Chassis) Experimental", ("clan", "experimental")),
    ],
)
def test_a_blk_joins_tech_base_and_level(text, expected):
    mole = unit(blk(type=text))
    assert (mole["tech_base"], mole["rules_level"]) == expected


def test_units_txt():
    reading = read_file(UNITS_TXT)
    cat, mole, platoon = reading.units
    assert (reading.format, reading.warnings) == ("megamek_units", [])
    assert (cat.name, cat.tech_base, cat.rules_level, cat.tons, cat.bv) == (
        "Cat (Wolf) A",
        "clan",
        "standard",
        75,
        2737,
    )
    assert (mole.name, mole.kind, mole.bv, mole.cost, mole.unofficial) == ("Mole Tank", "vehicle", None, 725_000, True)
    assert (platoon.motive, platoon.troopers) == ("jump", 21)


@pytest.fixture(scope="module")
def real():
    files = sorted([*real_data("mtf").rglob("*.mtf"), *real_data("blk").rglob("*.blk")])
    readings = {f"{file.parent.name}/{file.stem}": read_file(file.read_bytes()) for file in files}
    assert (len(readings), [each.warnings for each in readings.values() if each.warnings]) == (91, [])
    return {name: reading.units[0] for name, reading in readings.items()}


def test_every_real_design_file_agrees_with_the_lists(real):
    """Written by other programs, the lists are an independent check on each file's figures."""
    lists = (read_file(real_list(name).read_bytes()).units for name in (REAL_MEGAMEK, REAL_MEKBAY))
    listed = {each.name.removesuffix(" (Standard)"): each for units in lists for each in units if not each.unofficial}
    unlisted = []
    for name, design in real.items():
        if not (row := listed.get(design.name.split("(Sqd")[0].removesuffix(" (Standard)"))):
            unlisted.append(name)
            continue
        assert (design.kind, design.troopers) == (row.kind, row.troopers), name
        assert design.tons in (0, row.tons), name
        assert row.base_guessed or design.tech_base == row.tech_base, name
        assert design.bv in (None, row.bv), name
        assert design.cost is None or design.cost == pytest.approx(row.cost, rel=0.05), name
    assert len(unlisted) <= 3, unlisted


def test_every_real_mech_is_consistent(real):
    for name, mech in real.items():
        if mech.kind == "mech":
            build = mech.build
            assert build["engine"]["rating"] == mech.tons * mech.walk, name
            assert len(build["armor"]["points"]) == len(build["slots"]) + 3, name
            assert any("Engine" in slot for slot in build["slots"]["CT"]), name
            assert build["weapons"], name


def test_facts_of_the_real_design_files(real):
    for year in ("2021", "2025", "2026"):
        atlas, cat = real[f"{year}/Atlas AS7-D"], real[f"{year}/Mad Cat (Timber Wolf) Prime"]
        assert (atlas.tons, atlas.year, sum(atlas.build["armor"]["points"].values())) == (100, 2755, 304)
        assert (cat.name, cat.omni, cat.tech_base) == ("Mad Cat (Timber Wolf) Prime", True, "clan")
        assert cat.build["engine"] == {"rating": 375, "type": "xl", "clan": True}
    layouts = ("Goliath GOL-1H", "Ares ARS-V1 Zeus", "Phoenix Hawk LAM PHX-HK2")
    assert [real[f"2026/{name}"].build["config"] for name in layouts] == ["quad", "tripod", "lam"]
    assert real["2026/Zeus X ZEU-X"].build["engine"]["type"] == "xxl"
    assert real["2026/Warrior H-7 Attack Helicopter"].build["armor"]["points"]["rotor"] == 2
    assert (real["2026/Jump Platoon (SRM)"].troopers, real["2026/Elemental BA [Laser] (Sqd5)"].troopers) == (18, 5)
    assert (real["2026/Invader Jumpship (2631)"].tons, real["2026/Epona Pursuit Tank Prime"].omni) == (152_000, True)
    assert real["2026/Leopard (2537)"].build["structural_integrity"] == 7


@pytest.mark.parametrize(
    ("changes", "tons"),
    [
        ({}, 2.5),
        ({"antimek": 5}, 3),
        ({"antimek": None, "Troopers Equipment": "AntiMekGear"}, 3),
        ({"motion_type": "Jump", "squadn": 3}, 3.5),
        ({"motion_type": "Motorized"}, 5.5),
        ({"motion_type": "Hover", "squad_size": 5}, 20),
        ({"squad_size": 1, "squadn": 1}, 0.5),
        ({"UnitType": "BattleArmor", "Trooper Count": 6}, 6),
    ],
)
def test_the_tons_of_troops_are_worked_out(changes, tons):
    assert unit(platoon(**changes))["tons"] == tons


@pytest.mark.parametrize(
    ("changes", "warning"),
    [({"Field Guns Equipment": "Autocannon/5"}, "leaves out its field guns"), ({"squadn": None}, "28 are assumed")],
)
def test_what_is_unknown_of_troops_is_named(changes, warning):
    (only,) = read_file(platoon(**changes)).warnings
    assert warning in only


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (blk(armor="20\n?"), "its armor"),
        (mtf(**{"LA armor": "n/a"}), "its armor"),
        (blk(type="IS Level 9"), "no level"),
    ],
    ids=range(3),
)
def test_a_figure_that_is_not_understood_is_never_read_as_the_usual(content, message):
    with pytest.raises(Unreadable, match=message):
        read_file(content)


def test_a_weapon_that_is_not_understood_is_named():
    warning, _ = read_file(mtf().replace(b"PPC, Right Arm", b"PPC, Right Army")).warnings
    assert (warning.line, warning.reason) == (28, '"PPC, Right Army" is not a weapon and its location.')
