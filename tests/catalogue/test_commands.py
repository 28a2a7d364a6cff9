import json
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from campaigns.catalogue.models import AssignmentTable, Design
from campaigns.catalogue.starter import starter_units
from campaigns.imports.uploads.recognition import is_force
from tests.catalogue.files import UNITS_TXT, era, mtf, rat, zipped
from tests.formats.lists import megamek, megamek_row, mekbay, mekbay_row, real_data


def test_read_prints_json_and_touches_no_database(tmp_path, capsys):
    file = tmp_path / "units.txt"
    file.write_bytes(megamek(megamek_row(), megamek_row(tons="")))
    call_command("read", file)
    printed = capsys.readouterr()
    answer = json.loads(printed.out)
    expected = {"name": "Badger BGR-1", "kind": "mech", "tons": 55, "bv": 1234, "rules_level": "introductory"}
    assert expected.items() <= answer["units"][0].items()
    assert answer["warnings"] == printed.err.splitlines() == ["Line 5 was skipped: it has no tonnage."]


def test_read_refuses_what_it_cannot_open(tmp_path):
    with pytest.raises(CommandError, match="It is a folder"):
        call_command("read", tmp_path)


def test_import_takes_a_folder_and_skips_other_files(transactional_db, tmp_path, capsys):
    (tmp_path / "a.csv").write_bytes(mekbay(mekbay_row()))
    (tmp_path / "notes.txt").write_text("Bring dice.")
    call_command("import", tmp_path)
    printed = capsys.readouterr()
    assert printed.out.splitlines() == [
        "Designs: 1 added, 0 updated, 0 unchanged.",
        f"The catalogue holds {len(starter_units()) + 1} designs.",
    ]
    assert "notes.txt was skipped. It is not a unit list" in printed.err


def test_a_missing_file_fails_the_import_but_not_the_others(transactional_db, tmp_path):
    (tmp_path / "a.csv").write_bytes(mekbay(mekbay_row()))
    with pytest.raises(CommandError, match=r"Nothing was imported from .*gone\.csv"):
        call_command("import", tmp_path / "gone.csv", tmp_path / "a.csv")
    assert Design.objects.get(name="Badger BGR-1").bv == 1234


def test_read_prints_a_zip_whole(tmp_path, capsys):
    (tmp_path / "data").write_bytes(zipped({"a.mtf": mtf(), "b.txt": rat()}))
    call_command("read", tmp_path / "data")
    answer = json.loads(capsys.readouterr().out)
    assert (answer["units"][0]["name"], answer["tables"][0]["faction"]) == ("Badger BGR-1", "mercenary")


def test_import_files_tables_by_their_folders_and_can_preview(transactional_db, tmp_path, capsys):
    folder = tmp_path / "Kurita" / "Light"
    folder.mkdir(parents=True)
    (folder / "odds.txt").write_bytes(rat("Odds"))
    (folder / "era.xml").write_bytes(era({"Wasp": ("IS:4", {"WSP-1A": "IS:4"})}))
    call_command("import", folder.parent, "--faction=comstar", "--preview")
    assert "Added: Odds (Kurita/Light/odds.txt). Draconis Combine, any rating, light units." in capsys.readouterr().out
    assert not AssignmentTable.objects.exists()
    call_command("import", folder.parent, "--faction=comstar")
    assert Counter(AssignmentTable.objects.values_list("faction", flat=True)) == {"comstar": 5, "draconis_combine": 1}


def test_no_real_catalogue_file_is_taken_for_a_force():
    files = [
        file
        for folder in ("catalogue", "mtf", "blk", "rat", "forcegenerator")
        for file in real_data(folder).rglob("*.*")
    ]
    assert len(files) == 135
    assert [file.name for file in files if is_force(file.read_bytes())] == []


@pytest.mark.parametrize(
    ("content", "force"),
    [(UNITS_TXT, False), (mtf(), False), (rat(), False), (mekbay(mekbay_row()).replace(b"components", b"pilot"), True)],
    ids=range(4),
)
def test_only_a_crew_makes_a_unit_list_a_force(content, force):
    assert is_force(content) == force
