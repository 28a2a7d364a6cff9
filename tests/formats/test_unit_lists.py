from collections import Counter
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.formats import limits
from campaigns.formats.listed import Listed, Unreadable
from campaigns.formats.text import lines_of
from campaigns.formats.unit_lists import unit_list_in
from rules.units import Kind
from tests.formats.lists import REAL_MEGAMEK, REAL_MEKBAY, megamek, megamek_row, mekbay, mekbay_row, real_list

BADGER = Listed("Badger", "BGR-1", Kind.MECH, Decimal(55), year=2801, bv=1234, cost=5_600_000, walk=5, jump=0)


def read_unit_list(content):
    return unit_list_in(lines_of(content))


def only(content):
    unit_list = read_unit_list(content)
    assert unit_list.warnings == []
    [unit] = unit_list.units
    return unit


@pytest.mark.parametrize(("content", "layout"), [(megamek(megamek_row()), "megamek"), (mekbay(mekbay_row()), "mekbay")])
def test_the_layout_is_told_from_the_content(content, layout):
    assert (read_unit_list(content).format, only(content)) == (layout, BADGER)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-32"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
        lambda text: text.replace("\n", "\n\n,,,\n").encode(),
        lambda text: text.replace(",", "\t").encode(),
        lambda text: ("sep=;\n" + text.replace(",", ";").replace("55.0", "55,0")).encode(),
        lambda text: text.replace("TechLevel", "TECH LEVEL").replace("'Mech", "mek").replace("Canon", "CANON").encode(),
        lambda text: text.replace(",", " , ").encode(),
    ],
)
def test_it_does_not_matter_how_the_file_was_saved(save):
    unit = only(save(megamek(megamek_row("Bär")).decode()))
    assert (unit.name, unit.tons, unit.bv, unit.cost, unit.unofficial) == ("Bär BGR-1", 55, 1234, 5_600_000, False)


@pytest.mark.parametrize(
    "cost", ['"5,600,000"', "5.600.000", "5\xa0600\xa0000", "5600000.0", '"5.600.000,00"', "5.6E+06", "5600000 C-bills"]
)
def test_numbers_may_be_grouped(cost):
    assert only(megamek(megamek_row(cost=cost))).cost == 5_600_000


def test_a_tonnage_with_three_digits_after_its_mark_goes_by_the_rest_of_the_file():
    rows = [
        megamek_row(type="Dropship", subtype="Spheroid", tons="1.900"),
        megamek_row(type="Tank", subtype="Wheeled", tons="1.250"),
        megamek_row(type="Naval", subtype="Naval", tons='"1,250"'),
        megamek_row(tons="55.0"),
    ]
    assert [unit.tons for unit in read_unit_list(megamek(*rows)).units] == [1900, Decimal("1.25"), 1250, 55]


@pytest.mark.parametrize("blank", ["", "0", "N/A", "-"])
def test_a_missing_figure_is_not_zero(blank):
    unit = only(megamek(megamek_row(bv=blank, cost=blank, year=blank)))
    assert (unit.bv, unit.cost, unit.year) == (None, None, None)
    assert not {"bv", "cost", "year"} & unit.to_json().keys()


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (megamek_row(bv="lots"), 'its BV, "lots", is not a number of 0 or more'),
        (megamek_row(bv=-5), 'its BV, "-5", is not a number of 0 or more'),
        (megamek_row(bv=10**12), 'its BV, "1000000000000", is more than 1,000,000'),
        (megamek_row(year="3025.5"), 'its year, "3025.5", is not a whole number'),
        (megamek_row(tons="550"), 'its tonnage, "550", is more than 200'),
        (megamek_row(tons=""), "it has no tonnage"),
        (megamek_row(name=""), "it has no name"),
        (megamek_row(name="Ba\0d"), 'its name, "Ba?d BGR-1", holds a control code or a damaged character'),
        (megamek_row(name="x" * 200), f'its name, "{"x" * 40}...", is longer than 160 characters'),
        (megamek_row(type="Horse", subtype=""), 'its type, "Horse", is not a kind of unit'),
        (megamek_row(tech="Alien"), 'its tech base, "Alien", is not Inner Sphere, Clan or Mixed'),
        (megamek_row(cost="5,600,000"), "it has 17 cells, and the header has 15"),
        ("'Mech,BattleMech,\"Cut off", "it has 3 cells, and the header has 15"),
    ],
)
def test_a_bad_row_is_reported_and_the_rest_are_read(row, cause):
    unit_list = read_unit_list(megamek(megamek_row(), row, megamek_row()))
    assert (unit_list.units, unit_list.warnings) == ([BADGER, BADGER], [f"Line 5 was skipped: {cause}."])


def test_a_quoted_line_break_stays_in_its_row():
    unit_list = read_unit_list(mekbay(mekbay_row(components='"one\ntwo"'), mekbay_row(bv="?!")))
    assert (unit_list.units, unit_list.warnings[0][:6]) == ([BADGER], "Line 4")


def test_a_stray_quote_is_part_of_the_name():
    units = read_unit_list(megamek(megamek_row(model='"Ace'), megamek_row(model='2 "Deuce"'))).units
    assert [unit.name for unit in units] == ['Badger "Ace', 'Badger 2 "Deuce"']


@pytest.mark.parametrize(
    ("type_", "subtype", "kind"),
    [
        ("Tank", "Hover", "vehicle"),
        ("VTOL", "Support Vehicle", "vehicle"),
        ("Conventional Fighter", "Aerodyne", "fighter"),
        ("Small Craft", "Spheroid", "fighter"),
        ("Aero", "Spheroid DropShip", "dropship"),
        ("Jumpship", "Aerodyne", "jumpship"),
        ("Infantry", "Battle Armor", "battle_armor"),
        ("Infantry", "Mechanized Conventional Infantry", "infantry"),
        ("'Mek", "Industrial", "mech"),
    ],
)
def test_kinds(type_, subtype, kind):
    assert only(mekbay(mekbay_row(type=type_, subtype=subtype))).kind == kind


def test_units_without_campaign_rules_are_counted():
    rows = [megamek_row(type=type_, tons=0) for type_ in ("Gun Emplacement", "Gun Emplacement", "Warship")]
    assert read_unit_list(megamek(megamek_row(), *rows)).warnings == [
        "Left out 1 WarShip and 2 gun emplacements, which campaigns have no rules for."
    ]


@pytest.mark.parametrize(
    ("changes", "level", "unofficial"),
    [
        ({"level": "IS TW non-box set"}, "standard", False),
        ({"level": "Clan advanced"}, "advanced", False),
        ({"level": "IS experimental"}, "experimental", False),
        ({"level": "IS unofficial"}, "experimental", True),
        ({"canon": "Non-Canon"}, "experimental", True),
    ],
)
def test_rules_levels(changes, level, unofficial):
    unit = only(megamek(megamek_row(**changes)))
    assert (unit.rules_level, unit.unofficial) == (level, unofficial)


def test_mixed_technology_follows_the_chassis():
    rows = [
        mekbay_row("Unknown", tech="Mixed"),
        mekbay_row("Named", tech="Mixed (Clan Chassis)"),
        mekbay_row("Sibling", "2", tech="Mixed"),
        mekbay_row("Sibling", "1", tech="Clan"),
    ]
    assert [unit.tech_base for unit in read_unit_list(mekbay(*rows)).units] == ["inner_sphere", "clan", "clan", "clan"]


def test_a_protomech_becomes_a_point():
    unit = only(megamek(megamek_row(type="ProtoMek", subtype="Biped", tons="7.0", bv=300, cost=800_000)))
    assert (unit.troopers, unit.tons, unit.bv, unit.cost) == (5, 35, 1500, 4_000_000)


@pytest.mark.parametrize(
    ("name", "model", "subtype", "tons", "tech", "motive", "troopers"),
    [
        ("Foot Platoon", "(Rifle)", "Leg", 2.5, "IS", "foot", 28),
        ("Foot Platoon", "(SRM)", "Leg", 2, "IS", "foot", 24),
        ("Foot Squad", "(Rifle)", "Leg", 0.5, "IS", "foot", 7),
        ("Snipers", "", "Leg", 0.5, "IS", "foot", 6),
        ("Jump Platoon", "(Rifle)", "Jump", 4, "IS", "jump", 21),
        ("Motorized Point", "(Rifle)", "Motorized", 5.5, "Clan", "motorized", 25),
        ("Hover Platoon", "(Rifle)", "Hover", 20, "IS", "mechanized", 20),
        ("Field Gunners", "(AC10)", "Tracked", 54, "IS", "mechanized", 30),
    ],
)
def test_a_platoons_size_is_inferred(name, model, subtype, tons, tech, motive, troopers):
    unit = only(megamek(megamek_row(name, model, type="Infantry", subtype=subtype, tons=tons, tech=tech)))
    assert (unit.motive, unit.troopers) == (motive, troopers)


@pytest.mark.parametrize(("model", "tons", "suits"), [("[Laser]", 6, 6), ("[Laser](Sqd5)", 4, 5), ("[Laser]", "", 4)])
def test_a_squads_size_is_inferred(model, tons, suits):
    assert only(megamek(megamek_row(model=model, type="BattleArmor", subtype="Jump", tons=tons))).troopers == suits


def test_an_older_mekbay_list_gives_tons_by_its_structure():
    assert only(mekbay(mekbay_row(tons=91)).replace(b"tonnage", b"structure")) == BADGER


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "It is empty"),
        (b"name,age\nIlse,31\n", "not a unit list"),
        (b"PK\x03\x04...", "save its sheet as CSV"),
        (mekbay(), "no unit that can be used"),
        (mekbay(mekbay_row()).replace(b"BV", b"PV"), "Alpha Strike"),
        (megamek(megamek_row()).replace(b"Tonnage", b"Size"), "line 3 has no column for tonnage"),
    ],
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(Unreadable, match=cause):
        read_unit_list(content)


def test_size_limits():
    with pytest.raises(Unreadable, match="limit of 30 MB"):
        read_unit_list(b"x" * (limits.FILE_BYTES + 1))
    with pytest.raises(Unreadable, match="limit of 100,000 lines"):
        read_unit_list(b"x\n" * (limits.LINES + 1))


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(0, 400), st.binary(max_size=30) | st.text('0123456789.,e-"\n ', max_size=30).map(str.encode))
def test_damage_never_crashes_the_reader(place, junk):
    content = megamek(megamek_row(), megamek_row(type="Infantry"))
    with suppress(Unreadable):
        for unit in read_unit_list(content[:place] + junk + content[place:]).units:
            assert unit.name.isprintable()
            assert 0 <= unit.tons <= limits.TONS


def test_the_real_lists():
    old, new = (read_unit_list(real_list(name).read_bytes()) for name in (REAL_MEGAMEK, REAL_MEKBAY))
    assert (len(new.units), new.warnings) == (3867, [])
    assert old.warnings == [
        "Left out 122 WarShips, 969 gun emplacements and 33 space stations, which campaigns have no rules for."
    ]
    assert Counter(unit.kind for unit in old.units) == {
        "mech": 4914,
        "vehicle": 1531,
        "fighter": 608,
        "battle_armor": 427,
        "infantry": 310,
        "protomech": 81,
        "dropship": 204,
        "jumpship": 28,
    }
