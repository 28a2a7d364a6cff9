from io import BytesIO

import pytest
from openpyxl import Workbook

from campaigns.formats.listed import Unreadable
from campaigns.formats.miniature_lists import read_miniatures
from campaigns.miniatures.forms import as_text

THREE = [("Atlas", 2), ("Marauder II", 1), ("Mad Cat (Timber Wolf)", 12)]


@pytest.mark.parametrize(
    "text",
    [
        "2 Atlas\nMarauder II\n12 Mad Cat (Timber Wolf)",
        "Heavies:\n- 2x Atlas\n- Marauder II\n\n- 12 × Mad Cat (Timber Wolf)\n- 0 Wasp",
        "1. Atlas x2\n2. Marauder II (1)\n3. Mad Cat (Timber Wolf): 12",
        "Atlas 2\r\nMarauder II, 1\r\nMad Cat (Timber Wolf) - 12",
        "2 Atlas, Marauder II, Mad Cat (Timber Wolf) ×12",
        "Atlas\t2\nMarauder II\t\nMad Cat (Timber Wolf)\t12\nTotal\t15",
        "My shelf\n\nTons;Qty;Mech\n100;2,0;Atlas\n100;;Marauder II\n75;12;Mad Cat (Timber Wolf)\n;15;",
        "Chassis\nAtlas x2\nMarauder II\n12 Mad Cat (Timber Wolf)",
    ],
)
def test_it_reads_as_people_write(text):
    assert read_miniatures(text.encode("utf-16")) == read_miniatures(text.encode()) == THREE


def test_a_variants_number_is_no_count():
    names = ["Atlas AS7-D", "Wasp WSP-1", "Marauder IIC 2", "Hatamoto-Chi"]
    assert read_miniatures(f"{names[0]}\n{names[1]}\n1 {names[2]}\n{names[3]}".encode()) == [
        (each, 1) for each in names
    ]


def test_a_workbook():
    book, file = Workbook(), BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in [("Chassis", "Count"), *THREE]:
        sheet.append(row)
    book.save(file)
    assert read_miniatures(file.getvalue()) == THREE


def test_what_the_form_shows_reads_back():
    counts = {"Atlas": 2, "Phoenix Hawk 2": 1, 'Rifle, "Heavy"': 3, "X Wing": 4, "Odd; one|": 5, "1st Pattern": 6}
    assert dict(read_miniatures(as_text(counts).encode())) == counts


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Chassis,Count\nAtlas,many", "Line 2 counts “many”"),
        ("Atlas\nLocust,-1", "Line 2 counts “-1”"),
        ("5000 Atlas", "from 0 to 999"),
        ("Atlas,100,2", "Head the columns"),
        ("x" * 500, "too long"),
        ("Atlas\n" * 3000, "limit of 2,000 rows"),
        ("<?xml version='1.0'?>\n<unit>", "not a list"),
        ("Atlas\n" * 200_000, "limit of 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_its_cause(text, why):
    with pytest.raises(Unreadable, match=why):
        read_miniatures(text.encode())
