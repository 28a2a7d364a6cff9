import codecs
import io
import zipfile
from datetime import date

import pytest

from campaigns.formats.force_sheets import is_force_sheet, read_force_sheet
from campaigns.formats.listed import Unreadable
from tests.imports.files import workbook

CLEAN = "Unit,Tons,BV,Pilot,Gunnery,Piloting\nAtlas AS7-D,100,1897,Zoë Müller,3,4\nWasp WSP-1A,20,384,Rook,4,5\n"
UNITS = [
    {"name": "Atlas AS7-D", "tons": 100, "bv": 1897, "pilot": "Zoë Müller", "gunnery": 3, "piloting": 4},
    {"name": "Wasp WSP-1A", "tons": 20, "bv": 384, "pilot": "Rook", "gunnery": 4, "piloting": 5},
]
ROWS = [["Atlas", "AS7-D", 100.0, 1897, "Zoë Müller", "3/4"], ["Wasp", "WSP-1A", 20, 384, "Rook", "4/5"]]
HEADER = ["'Mech", "Variant", "Weight (t)", "BV2", "MechWarrior", "G/P"]


def read(content):
    content = content.encode() if isinstance(content, str) else content
    assert is_force_sheet(content)
    found = read_force_sheet(content)
    return [unit.to_json() for unit in found.units], found.warnings


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace("1897", "1.897").replace("\n", "\r").encode("cp1252"),
        CLEAN.replace("1897", '"1,897"').replace("Unit,Tons", "UNIT, tons "),
        f"The Wolfmen, 3067\n\n,,,,,\n{CLEAN}\nTotal,120,2281,,,\n".replace("\nWasp", "\n\nRecon Lance,,,,,\nWasp"),
        CLEAN.replace("Pilot,Gunnery,Piloting", "Name,Gun,Pilot"),
        CLEAN.replace("Gunnery,Piloting", "Skills (P/G)").replace("3,4", "4/3").replace("4,5", "5 / 4"),
        CLEAN.replace(",Gunnery,Piloting", "").replace(",3,4", " (3/4)").replace(",4,5", " (4/5)"),
        CLEAN.replace("Gunnery,Piloting", "Skill").replace("3,4", "Veteran").replace("4,5", "regular"),
        "\n".join("\t".join(map(str, row)) for row in [HEADER, *ROWS]),
        workbook(Ledger=[["Date", "WP"], [date(2026, 1, 2), 5]], Roster=[["Our company"], [], HEADER, *ROWS]),
        CLEAN.replace("Gunnery,Piloting", "Pilot Skill,Weight")
        .replace("3,4", "3/4,Assault")
        .replace("4,5", "4/5,Light"),
        "#," + CLEAN.replace("\nA", "\n1,A").replace("\nW", "\n2,W") + ",2 units,120,2281\n",
    ],
    ids=range(14),
)
def test_however_it_was_laid_out_and_saved_it_reads_the_same(content):
    assert read(content) == (UNITS, [])


@pytest.mark.parametrize("cell", ["5-Apr", "Apr-05", "4/5/2026", "2026-04-05", "04. Mai", "46117", date(2026, 4, 5)])
def test_skills_that_became_a_date_are_called_that_and_never_guessed(cell):
    rows = [["Unit", "Skills"], ["Wasp WSP-1A", cell]]
    units, (warning,) = read(workbook(Roster=rows) if isinstance(cell, date) else "\n".join(map(",".join, rows)))
    assert units == [{"name": "Wasp WSP-1A"}]
    assert warning.startswith("Line 2: its skills read")
    assert "turned skills such as 4/5 into a date" in warning


def test_a_bad_cell_or_row_is_reported_and_the_rest_stays():
    units, warnings = read('Unit,BV,Pilot,Skills\nAtlas AS7-D,lots,"Ace,4/9\n,,Spare,4/5\nWasp WSP-1A,384,,\n')
    assert units == [{"name": "Atlas AS7-D", "pilot": '"Ace'}, {"name": "Wasp WSP-1A", "bv": 384}]
    assert [warning[:26] for warning in warnings] == [
        'Line 2: its skills, "4/9",',
        'Line 2: its BV, "lots", is',
        "Line 3 was skipped: it has",
    ]


def test_a_campaigns_own_columns():
    header = "Mech,Qty,Pilot,Skills,Wounds,Status,XP,Kills,Edge,Abilities\n"
    units, _ = read(f'{header}Wasp WSP-1A,2,\'=1+1,3/4,2,Heavy damage,3.5,7,1,"Multi-Tasker, Sniper"')
    assert [unit.pop("pilot", None) for unit in units] == ["=1+1", None]
    assert units[0] == {
        **{"name": "Wasp WSP-1A", "gunnery": 3, "piloting": 4, "wounds": 2, "damage": "heavy"},
        **{"xp": 3.5, "kills": 7, "edge": 1, "abilities": ["multi_tasker", "sniper"]},
    }


def test_mekbays_force_export():
    header = "group,chassis,model,pilot,gunnery,piloting,wounds,BV,armorDamage,internalDamage,destroyed,type,techBase"
    rows = [
        "Fire Lance,Atlas,AS7-D,Ilse,3,4,1,1500 (1897),30,2,FALSE,Mek,Inner Sphere",
        "Fire Lance,Wasp,WSP-1A,,4,5,0,384,0,0,FALSE,Mek,Inner Sphere",
    ]
    units, warnings = read("\n".join([header, *rows]))
    assert [(u["name"], u["bv"], u["wounds"], u["damage"], u["kind"]) for u in units] == [
        ("Atlas AS7-D", 1897, 1, "heavy", "mech"),
        ("Wasp WSP-1A", 384, 0, "none", "mech"),
    ]
    assert warnings == []


@pytest.mark.parametrize(
    "text",
    [
        "chassis,model,BV,tonnage,level,techBase,type\nAtlas,AS7-D,1897,100,Introductory,Inner Sphere,Mek",
        "2d6\tMech\n2\tWasp WSP-1A\n3\tAtlas AS7-D",
        "Mechs\nWasp WSP-1A,3\nAtlas AS7-D,1",
        "Atlas AS7-D,Mech,100\nWasp WSP-1A,Mech,20",
        "<Name>\nVedette\n</Name>",
    ],
)
def test_catalogues_tables_and_designs_are_not_rosters(text):
    assert not is_force_sheet(text.encode())


def _packed(content, method):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", method) as archive:
        archive.writestr("xl/workbook.xml", content)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: _packed(b" " * 21 * 2**20, zipfile.ZIP_DEFLATED), "times its size"),
        (lambda: _packed(b" " * 21 * 2**20, zipfile.ZIP_STORED), "unpacks to more than 20 MB"),
        (lambda: _packed(b"<workbook>", zipfile.ZIP_STORED), "damaged workbook"),
        (lambda: workbook(Roster=[HEADER, *ROWS])[:-40], "damaged"),
        (lambda: b"Pilot,Gunnery\nRook,4", "No column is headed Unit"),
        (lambda: b"group,chassis,model,pilot,skill,PV\nA,Atlas,AS7-D,Ilse,4,52", "Alpha Strike"),
        (lambda: b"Unit,Pilot\n" + b"Wasp WSP-1A,Rook\n" * 1001, "limit of 1,000 units"),
        (lambda: b"Unit,Pilot\n", "lists no units"),
    ],
)
def test_a_file_that_will_not_do_gets_a_plain_refusal(content, words):
    with pytest.raises(Unreadable, match=words):
        read_force_sheet(content())


def test_a_name_is_not_taken_for_a_total_or_a_heading():
    crews = "Pilot,Mech\nTotal Eclipse,Atlas AS7-D\nSum,Wasp WSP-1A\nTotal,2 units\nTotal tons,120 t\nTotals,\n"
    assert [unit["pilot"] for unit in read(crews)[0]] == ["Total Eclipse", "Sum"]
    designs = ["Morning Star", "Heavy Jump Infantry Royal Gurkha Battalion"]
    rows = ["Unit", "Alpha Assault Star", designs[0], "1st Battalion", designs[1], "Star B"]
    assert read("\n".join(rows)) == ([{"name": name} for name in designs], [])


@pytest.mark.parametrize(
    ("header", "cells", "crew"),
    [
        ("Name,Callsign", "Ilse Varga,Hammer", ("Ilse Varga", "Hammer")),
        ("First name,Last name,Call sign", "Ilse,Varga,Hammer", ("Ilse Varga", "Hammer")),
        ("Surname,Name", "Varga,Ilse", ("Ilse Varga", None)),
        ("Pilot,Last name", "Ilse Varga,Varga", ("Ilse Varga", None)),
        ("Callsign", "Hammer", ("Hammer", None)),
        ("Commander", "Ilse Varga", ("Ilse Varga", None)),
        ("Assigned to,Crew", 'Star Captain Ilse "Hammer" Varga,4/4', ("Ilse Varga", "Hammer")),
        ("Assigned to,Crew", "-,0/1", (None, None)),
    ],
)
def test_a_pilots_name_and_callsign_however_they_are_split(header, cells, crew):
    ((unit,), warnings) = read(f"Mech,{header}\nWasp WSP-1A,{cells}")
    assert (unit.get("pilot"), unit.get("callsign"), warnings) == (*crew, [])


def test_a_status_may_be_the_pilots_or_the_units_and_one_that_is_neither_is_named():
    rows = "".join(f"Wasp WSP-1A,Rook,{status}\n" for status in ("KIA", "Active", "Moderate Damage", "MIA"))
    units, warnings = read(f"Mech,Pilot,Status\n{rows}")
    assert [(u.get("wounds"), u.get("damage")) for u in units] == [
        (6, None),
        (None, None),
        (None, "heavy"),
        (None, None),
    ]
    assert warnings == ['Line 5: its status, "MIA", is neither Active nor KIA, and was left out.']


def test_mekhqs_condition_gives_the_damage_whatever_the_status():
    found = read_force_sheet(b"Name,Status,Condition,Assigned to\nWasp WSP-1A,Deployed,Inoperable,Rook")
    assert (found.units[0].damage, found.warnings, found.ignored_columns) == ("crippled", [], ["Status"])
