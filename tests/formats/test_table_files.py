from dataclasses import astuple

import pytest

from campaigns.formats.era_tables import era_tables
from campaigns.formats.filing import place_of
from campaigns.formats.listed import Unreadable, Unrecognized
from campaigns.formats.rat import TWO_DICE
from campaigns.formats.reading import is_unmistakable, read_file
from tests.catalogue.files import LIGHTS, era, rat
from tests.formats.lists import real_data

PLAIN = rat().decode()


def entries(table):
    return [(entry.name, entry.weight) for entry in table.entries]


def book(row, header=""):
    return "\n".join([header, *(row.format(n=place, name=name) for place, name in enumerate(LIGHTS, 2))]).encode()


def test_a_table_prints_as_the_interface_says():
    assert read_file(b"# License\n\nOdds\n@Other table, 15\nFoo (A, B) F-1,5,\nBad,x\nNil,0").to_json() == {
        "format": "rat",
        "name": "Odds",
        "entries": [{"name": "@Other table", "weight": 15}, {"name": "Foo (A, B) F-1", "weight": 5}],
        "warnings": [
            'Line 6 was skipped: "Bad,x" is not a name and a weight.',
            'Line 7 was skipped: the weight of "Nil" is 0.',
        ],
    }


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN.replace(",", ";").replace("\n", ";\r\n"),
        PLAIN.replace(",", "\t"),
        '"' + PLAIN.replace(",", '","').replace("\n", '"\n"') + '"',
        "sep=,\n" + PLAIN.replace("\n", "\n,\nUnit,Weight\n", 1) + "\nTotal,36",
        PLAIN.replace(",6", ",6.0").replace("'", "’"),
    ],
    ids=range(5),
)
def test_a_table_that_a_spreadsheet_saved(saved):
    assert read_file(saved.encode("utf-16")).to_json() == read_file(rat()).to_json()


def test_the_2d6_result_after_a_weight_is_ignored():
    rows = [f"{name},{weight},{result}" for result, (name, weight) in enumerate(zip(LIGHTS, TWO_DICE, strict=True), 2)]
    content = "\n".join(["Mercenaries Light B 'Mech", *rows]).encode()
    assert is_unmistakable(content)
    assert read_file(content).to_json() == read_file(rat()).to_json()


@pytest.mark.parametrize(
    "text",
    [
        "My lance\nAtlas,3,4\nWasp,4,5\nFlea,5,6\nOrion,2,3",
        "Unit,Tons\nAtlas AS7-D,100",
        "Atlas,100,1897\nWasp,20,384",
        "Wasp WSP-1A\tMech\t20",
        "Bring dice.",
    ],
)
def test_other_sheets_are_no_table(text):
    with pytest.raises(Unrecognized):
        read_file(text.encode())


@pytest.mark.parametrize(
    ("title", "path", "expected"),
    [
        ("Light", "(3067) - FM Periphery/Clan/Wolf/Mech/x.txt", ("clan_wolf", "", "mech", "light")),
        ("Wolf's Dragoons Heavy Tanks C", "", ("mercenary", "c", "vehicle", "heavy")),
        ("A table of tanks", "(3067) - FM Periphery/x.txt", ("", "", "vehicle", "")),
        (
            "Rasalhague Regulars",
            "(2750 - 2765) - FR 2765/Kurita/Rasalhague Regulars/x.txt",
            ("draconis_combine", "", "", ""),
        ),
        ("Rasalhague 3025", "", ("draconis_combine", "", "", "")),
        ("Rasalhague 3034", "", ("free_rasalhague_republic", "", "", "")),
        ("Free Rasalhague Republic", "(3028-3039)/x.txt", ("free_rasalhague_republic", "", "", "")),
        ("Capellan & Draconis March Militia", "Davion/x.txt", ("federated_suns", "", "", "")),
        ("St. Ives Compact", "3050/Inner Sphere/x.txt", ("capellan_confederation", "", "", "")),
        ("Clan Wolf-in-Exile", "", ("clan_wolf", "", "", "")),
        ("Cloud Cobra Second Line", "", ("homeworld_clans", "b", "", "")),
        ("Tanks", "(3064) - FM Periphery/Inner Sphere/Nueva Castille/x.txt", ("periphery", "", "vehicle", "")),
        ("Royal Guards", "Steiner/x.txt", ("lyran_commonwealth", "", "", "")),
        ("Tanks", "Inner Sphere/General/x.txt", ("militia", "", "vehicle", "")),
        ("Kurita light and medium fighters (A)", "", ("draconis_combine", "a", "fighter", "")),
    ],
)
def test_filing(title, path, expected):
    assert astuple(place_of(title, path)[0]) == expected


@pytest.mark.parametrize(
    "row", ["{n} {name}", "{n}\t{name}", "{n}. {name} (20) [3039]*", "{n},{name},", "| {n} | {name} |", "{n}.0;{name}"]
)
def test_a_column_from_a_book(row):
    reading = read_file(book(row))
    assert (entries(reading.tables[0]), reading.warnings) == (list(zip(LIGHTS, TWO_DICE, strict=True)), [])


@pytest.mark.parametrize(
    ("row", "header"),
    [
        ("{n}\t{name}\tAtlas AS7-D", "2D6\tLight\tAssault"),
        ("{n} {name} (20) Atlas AS7-D (100) [3039]", "2D6 Light Assault"),
        ("{n} {name}; Atlas AS7-D", "Light; Assault"),
        ("{name},Atlas AS7-D,{n}", "Light,Assault,Roll"),
    ],
)
def test_each_column_of_a_book_is_a_table(row, header):
    light, assault = read_file(book(row, f"Davion 'Mechs, B rating\n{header}")).tables
    assert astuple(light.place) == ("federated_suns", "b", "mech", "light")
    assert (light.entries[10].name, assault.entries[0].name) == ("Panther PNT-9R", "Atlas AS7-D")
    assert assault.place.weight_class == "assault"


def test_a_book_may_have_ranges_and_several_tables():
    first, second = read_file(b"Liao light\n2-6 Wasp\n7 Flea\n8\xe2\x80\x9312 Raven\nHeavy\n2-12 Orion").tables
    assert [entry.name for entry in first.entries] == ["Wasp"] * 5 + ["Flea"] + ["Raven"] * 5
    assert astuple(second.place) == ("capellan_confederation", "", "", "heavy")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (book("{n} {name}").replace(b"\n9 ", b"\n"), "no row for 9"),
        (book("{n} {name}") + b"\n7 Wasp", "line 13 gives the result 7 a second time"),
        (book("{n} {name} Atlas AS7-D", "2D6 Light Assault"), "nothing shows where one name ends"),
        (book("{n};{name};Atlas").replace(b"WSP-1A;", b"WSP-1A "), "line 4 has 1 name"),
        (rat("Loop", ["@Loop"]), "circular: line 2"),
        (rat("Long", ["Wasp"] * 5001, [1] * 5001), "may have 5,000 rows"),
    ],
    ids=range(6),
)
def test_a_faulty_table_is_refused(content, message):
    with pytest.raises(Unreadable, match=message):
        read_file(content)


@pytest.mark.parametrize("mark", "|;\t")
def test_changes_of_name(mark):
    reading = read_file('# oldname|currentname\nCat A|"Cat (Wolf) A"\nStray\nFox|Hare\n'.replace("|", mark).encode())
    assert (reading.pairs, len(reading.warnings)) == ([("Cat A", "Cat (Wolf) A"), ("Fox", "Hare")], 1)


@pytest.mark.parametrize(
    "text",
    [
        "Old name,New name\nFox,Hare",
        "New name,Old name\nHare,Fox",
        "Current name|Old name\nHare|Fox",
        "Changes, June\nOld name,New name\nFox,Hare",
        "New;Old\nHare;Fox",
        "# currentname|oldname\nHare|Fox",
        '# format "oldname|currentname"\nNew name\tOld name\nHare\tFox',
    ],
)
def test_a_heading_says_which_name_is_the_old_one(text):
    reading = read_file(text.encode())
    assert (reading.pairs, reading.warnings) == ([("Fox", "Hare")], [])


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("New name,Notes,Old name\nHare,Since 2023,Fox", '"Notes"'),
        ("Year,Old name,New name\n2023,Fox,Hare", '"Year"'),
        ("# oldname|currentname\nFox|Hare|Since 2023", "3"),
    ],
)
def test_a_third_column_beside_changes_of_name_is_named(text, column):
    reading = read_file(text.encode())
    assert reading.pairs == [("Fox", "Hare")]
    assert reading.warnings == [f"Only the old and new names were read, and not column {column}."]


@pytest.mark.parametrize("header", ["Unit,Pilot,From,To", "Unit,Pilot,Gunnery,Piloting,Old name,New name"])
def test_a_roster_is_no_list_of_new_names(header):
    assert not is_unmistakable(f"{header}\nAtlas AS7-D,Ilse,3,4".encode())


def test_a_name_that_is_broken_over_two_lines_is_skipped():
    reading = read_file(b'Old name,New name\n"Mole\nM-1",Vole\nFox,Hare')
    assert (reading.pairs, [warning.line for warning in reading.warnings]) == ([("Fox", "Hare")], [2, 3])


def shares(eras, rating, faction="mercenary", year=3067, lineages=None):
    tables = era_tables([read_file(each) for each in eras], lineages or {}, faction, year)
    found = [entry for table in tables if table.place.rating == rating for entry in table.entries]
    return {entry.name: round(100 * entry.weight / sum(each.weight for each in found)) for entry in found}


def test_the_generator_weighs_chassis_and_shares_them_among_models():
    file = era(
        {"Wasp": ("MERC:6", {"1": "General:4", "2": "IS:4", "3": "IS:9,MERC:0"}), "Flea": ("IS:4", {"": "IS:1"})}
    )
    assert shares([file], "c") == {"Wasp 1": 33, "Wasp 2": 33, "Flea": 33}


@pytest.mark.parametrize(
    ("code", "rating", "percent"),
    [
        *[("MERC:4+", "a", 50), ("MERC:4+", "c", 33), ("MERC:4+", "f", 0), ("MERC:4-", "f", 50), ("MERC:4-", "c", 33)],
        *[("MERC:4:3070", "a", 0), ("MERC!A:4!B:2", "b", 33), ("MERC!A:4", "c", 0), ("CLAN:4", "a", 0)],
    ],
)
def test_availability_codes(code, rating, percent):
    file = era({"Wasp": (code, {"": "General:8"}), "Flea": ("General:4", {"": "General:8"})})
    assert shares([file], rating).get("Wasp", 0) == percent


def test_the_generator_follows_parents_and_leans_toward_the_next_era():
    factions = b"<factions><faction key='MERC'><parentFaction>X</parentFaction></faction>"
    factions += b"<faction key='X'><parentFaction>MERC</parentFaction></faction></factions>"
    eras = [era({name: ("X:4", {"": "General:8"})}, year) for name, year in (("Wasp", 3060), ("Flea", 3070))]
    assert shares(eras, "a", lineages=read_file(factions).factions) == {"Wasp": 30, "Flea": 70}


def test_facts_of_the_real_tables():
    root = real_data("rat")
    readings = [read_file(file.read_bytes(), str(file.relative_to(root))) for file in root.rglob("*.txt")]
    tables = {reading.tables[0].title: reading.tables[0] for reading in readings if not reading.warnings}
    assert len(tables) == 39
    places = {astuple(table.place) for table in tables.values()}
    for weight in ("light", "medium", "heavy", "assault"):
        assert {("mercenary", rating, "mech", weight) for rating in "abcdf"} <= places
        assert {("clan_jade_falcon", rating, "mech", weight) for rating in "ab"} <= places
        assert {("federated_suns", "b", "mech", weight), ("mercenary", "", "vehicle", weight)} <= places
    assert [title for title, table in tables.items() if not table.place.faction] == ["Light IndustrialMechs - ED-DA"]
    storm = tables.pop("Stormhammers Light 'Mechs - ED:Dark Age")
    assert (entries(storm)[0], len(storm.entries), storm.year) == (("@Light IndustrialMechs - ED-DA", 15), 7, 3132)
    assert storm.references <= tables.keys()
    assert {tuple(entry.weight for entry in table.entries) for table in tables.values()} == {TWO_DICE}
    assert entries(tables["Mercenaries Heavy D 'Mech"])[5] == ("Archer ARC-4M", 6)


def test_facts_of_the_real_renames_and_generator():
    pairs = read_file(real_data("catalogue/name_changes.txt").read_bytes())
    assert (len(dict(pairs.pairs)), dict(pairs.pairs)["Yun Y-2"], pairs.warnings) == (1715, "Yùn Y-2", [])
    factions, file = (read_file(real_data(f"forcegenerator/{name}.xml").read_bytes()) for name in ("factions", "3067"))
    assert (factions.factions["MERC"].parents, factions.factions["CJF"].levels[-1]) == (("IS",), "Keshik")
    assert (file.year, sum(chassis.kind == "mech" for chassis in file.chassis)) == (3067, 401)
    assert file.warnings == []
    for lineages in (factions.factions, {}):
        tables = era_tables([file], lineages, "mercenary", 3067)
        best, worst = (dict(entries(t)) for t in tables if t.place.kind == "mech" and t.place.rating in "af")
        # The AS7-D is General:5- and the AS7-K is MERC:4, so at F the one is 2^(1/2) times as common as the other.
        assert worst["Atlas AS7-D"] / worst["Atlas AS7-K"] == pytest.approx(2**0.5, rel=0.15)
        assert best["Atlas AS7-D"] < best["Atlas AS7-K"]
        assert "Atlas AS7-D-DC" not in worst
