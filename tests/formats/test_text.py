import pytest

from campaigns.formats import limits
from campaigns.formats.listed import Unreadable
from campaigns.formats.reading import read_file
from campaigns.formats.sheet import delimiter_of
from campaigns.formats.text import decoded, lines_of
from tests.catalogue.files import era

TEXT = "Götterdämmerung, “Yùn” Y-2\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
def test_text_reads_the_same_however_it_was_saved(encoding):
    assert decoded(TEXT.encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_refused_by_name(encoding):
    with pytest.raises(Unreadable, match="UTF-16 with no byte order mark"):
        decoded(TEXT.encode(encoding))


def test_a_line_has_a_stated_limit():
    with pytest.raises(Unreadable, match="Line 2 is longer than the limit of 100,000 characters"):
        lines_of(b"Unit\n" + b"a," * limits.LINE)


def test_xml_may_be_all_on_one_line():
    file = era({"Wasp": ("IS:4", {"1": "General:4"})})
    assert read_file(file.replace(b"<units>", b"<units>" + b" " * limits.LINE)).chassis == read_file(file).chassis


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["a,b", "c,d"], ","),
        (["Atlas;1,897", "Wasp;1,5"], ";"),
        (['"a;b",c', '"d;e",f'], ","),
        (["Some prose", "with", "only, one", "comma", "in", "it"], ""),
    ],
)
def test_the_separator_divides_the_most_lines(lines, expected):
    assert delimiter_of(lines) == expected


def test_a_header_settles_the_separator():
    lines = ["Unit;Pilot", "Atlas, old", "Wasp, new"]
    assert (delimiter_of(lines), delimiter_of(lines, score=lambda cells: "Pilot" in cells)) == (",", ";")
