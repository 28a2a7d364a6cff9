from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.formats import limits
from campaigns.formats.listed import Unreadable
from tests.catalogue.files import LIGHTS, blk, era, mtf, parcel, rat, zipped

BOOK = "\n".join(["2d6;Light;Heavy", *(f"{place};{name};Orion" for place, name in enumerate(LIGHTS, 2))]).encode()
SAMPLES = [mtf(), blk(), rat(), BOOK, b"A|B\nC|D", era({"Wasp": ("IS:4+", {"1": "IS:2"})}), zipped({"a": rat()})]


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)}) if depth else mtf()


def test_a_megamek_folder_has_zips_in_it_and_other_files():
    files = {"meks.zip": zipped({"a.mtf": mtf(), "b.blk": blk()}), "Kurita\\t.txt": rat("Odds"), "__MACOSX/._t": b"x"}
    whole = parcel(zipped({**files, "notes.txt": b"Bring dice."}))
    assert str(whole) == "1 table file, 1 .mtf file and 1 .blk file"
    assert whole.tables[0][1].place.faction == "draconis_combine"
    assert [path for path, _ in whole.skipped] == ["file/notes.txt"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped({"a": b"0" * 5_000_000}), "more than 200 times its size"),
        (nested(4), "deeper than the limit of 3"),
        (zipped({"a.mtf": mtf()})[:-30], "damaged zip"),
        (zipped({}), "no design or table"),
        (zipped({"a": rat("A", ["@B"]), "b": rat("B", ["@A"])}), "is circular"),
        (b"<ratgen>" + b"<a>" * 100, "nested deeper than the limit of 30"),
        (b'<!DOCTYPE r [<!ENTITY a "aaaa">]><ratgen>&a;</ratgen>', "declares entities"),
        (b"<ratgen>\n<units>\n<chassis name='A & B'/>", "broken on line 3"),
    ],
    ids=range(8),
)
def test_a_plain_refusal(content, message):
    with pytest.raises(Unreadable, match=message):
        parcel(content).to_json()


@pytest.mark.parametrize(("limit", "most"), [("FILES", 4), ("UNPACKED_BYTES", 9000), ("DESIGNS", 5)])
def test_the_limits_hold_across_inner_zips(monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    inner = zipped({"a": mtf(), "b": mtf()})
    with pytest.raises(Unreadable, match="more than the limit"):
        parcel(zipped(dict.fromkeys("abc", inner)))


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(SAMPLES), st.integers(0, 1500), st.integers(0, 40), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused(content, place, length, junk):
    place %= len(content)
    with suppress(Unreadable):
        assert parcel(content[:place] + junk + content[place + length :]).to_json()["format"] == "zip"
