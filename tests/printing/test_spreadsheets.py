import csv
from datetime import datetime
from decimal import Decimal
from io import BytesIO, StringIO

import pytest
from openpyxl import load_workbook

from campaigns.battles.report import UnitReport
from campaigns.core.force_actions import found_force
from campaigns.core.undo import undo
from campaigns.formats.force_sheets import read_force_sheet
from campaigns.formats.guarded import guarded, unguarded
from campaigns.printing.spreadsheets import Worksheet, as_csv, as_xlsx, download, file_name
from campaigns.roster.actions import edit_crew, edit_unit
from campaigns.roster.selectors import roster_of
from tests import play

RISKY = ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "'=1", "4/5", "007", "1e5", "3:15", "Mar 5", "5-Jan", "TRUE"]


def csv_rows(content):
    """Unquoted cells are read as numbers."""
    return list(csv.reader(StringIO(content.decode("utf-8-sig"), newline=""), quoting=csv.QUOTE_NONNUMERIC))


def xlsx_rows(content):
    return [list(row) for row in load_workbook(BytesIO(content)).worksheets[0].values]


def test_text_that_a_spreadsheet_would_change_is_guarded_and_comes_back():
    assert [guarded(text) for text in RISKY] == [f"'{text}" for text in RISKY]
    assert [unguarded(guarded(text)) for text in RISKY] == RISKY
    for text in ("Marauder MAD-3R", "'Mech", "3rd Lancers", "'89 Special", "Marcus 2 Guns"):
        assert guarded(text) == unguarded(text) == text


def test_cells_keep_their_kinds():
    texts = [*RISKY, "#N/A", 'a;=1,"b"\nc', "Żółw"]
    table = Worksheet(
        "T", {"Text": 9, "Number": 9}, [*([text, -5] for text in texts), ["a\x07\uffffb", Decimal("2.500")]]
    )
    assert csv_rows(as_csv(table))[1:] == [*([guarded(text), -5] for text in texts), ["ab", 2.5]]
    cells = list(load_workbook(BytesIO(as_xlsx([table]))).active.iter_rows(min_row=2))
    assert [(text.value, number.value) for text, number in cells] == [*((text, -5) for text in texts), ("ab", 2.5)]
    assert {(text.data_type, number.data_type) for text, number in cells} == {("s", "n")}


def test_file_names_are_safe():
    assert file_name('../"A"\r\nB: c/d', "roster", "csv") == "a-b-cd-roster.csv"
    assert file_name("???", "ledger", "xlsx") == "ledger.xlsx"
    assert len(file_name("𠀀" * 80, "roster", "xlsx").encode()) < 255
    header = download([Worksheet("Roster", {"A": 1}, [])], "Żółw", "csv")["Content-Disposition"]
    assert header == "attachment; filename*=utf-8''%C5%BC%C3%B3%C5%82w-roster.csv"


@pytest.mark.django_db
def test_a_roster_reads_back(game, force):
    platoon, griffin = play.give(game, force, "Foot Platoon (Rifle)"), play.unit(force, "Griffin")
    edit_unit(game.player.call(), unit=griffin, nickname="4/5", notes='Two\nlines, "quoted"', owner=None)
    edit_crew(game.player.call(), crew=griffin.crew, name="=1+1", notes="", owner=None)
    rows = {
        griffin: UnitReport(damage="heavy", wounds=2, kills=1),
        platoon: UnitReport(casualties=3),
        play.unit(force, "Marauder"): UnitReport(wounds=6),
        play.unit(force, "Hunchback"): UnitReport(fate="lost"),
    }
    play.fight(game, force, rows)
    units = roster_of(game.campaign.rules, force).units
    for kind in ("csv", "xlsx"):
        content = game.spectator.client.get(force.url(f"paper_roster_{kind}")).content
        found = read_force_sheet(content)
        assert [warning for warning in found.warnings if "Spare crews" not in warning] == []
        for read, unit in zip(found.units, units, strict=True):
            assert (read.name, read.nickname, read.id, read.bv) == (unit.name, unit.nickname, str(unit.pk), unit.bv)
            assert (read.damage, read.casualties or 0, read.crewed) == (unit.damage, unit.casualties, bool(unit.crew))
            if crew := unit.crew:
                assert (read.pilot, read.gunnery, read.piloting) == (crew.name, crew.gunnery, crew.piloting)
                assert (read.wounds, read.xp, read.kills) == (crew.wounds, crew.xp, crew.kills)
    assert load_workbook(BytesIO(content))["Spare crews"].max_row == 2


@pytest.mark.django_db
def test_the_ledger_follows_the_pages_filters_and_sums_to_the_balance(game, force):
    found_force(game.rival.call(), name="Others", faction="mercenary", formation="lance")
    play.fight(game, force, cost=300, met=[0])
    mistake = play.fight(game, force, met=[1])
    reversal = undo(game.gm.call(), entry_id=mistake.pk)
    ledger, query = f"{game.campaign.path}ledger", f"?force={force.pk}&currency=wp"
    assert f"ledger.csv{query.replace('&', '&amp;')}" in game.player.client.get(f"{ledger}/{query}&page=1").text
    for kind, rows_of in (("csv", csv_rows), ("xlsx", xlsx_rows)):
        head, *rows = rows_of(game.player.client.get(f"{ledger}.{kind}{query}").content)
        lines = [dict(zip(head, row, strict=True)) for row in rows]
        assert {(line["Force"], line["Currency"]) for line in lines} == {("Wolfmen", "WP")}
        assert sum(line["Amount"] for line in lines) == lines[-1]["Balance"] == 900
        assert lines[-2]["Undone by entry"] == reversal.number
    assert isinstance(lines[0]["When (UTC)"], datetime)

    (_, granted) = csv_rows(game.player.client.get(f"{ledger}.csv?currency=cp").content)
    assert granted[head.index("Amount")] == game.rival.member.seats.get().cp_left
    assert game.player.client.get(f"{ledger}.csv?currency=gold").url == f"{ledger}/?currency=gold"
