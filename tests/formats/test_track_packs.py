"""Track packs as text, with no database."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.formats.listed import Unreadable
from campaigns.formats.track_pack_writer import written_pack
from campaigns.formats.track_packs import PACK_BYTES, is_track_pack, read_pack
from campaigns.tracks.authoring import SHIPPED
from rules.chaos.packs import USUAL_TERMS, Pack, Packed

FROZEN = (Path(__file__).parents[1] / "tracks" / "pack_format_1.toml").read_text("utf-8")
EXAMPLE = Path(__file__).parents[2] / "templates" / "tracks" / "example.toml"
LANDING, PASS, LONG_WAY = "Track 1 (“The Landing”)", "Track 2 (“Widow's Pass”)", "Track 3 (“The Long Way”)"


def faults(text):
    with pytest.raises(Unreadable) as refused:
        read_pack(text.encode())
    return str(refused.value).split("\n")


def test_the_frozen_pack_reads_as_it_always_has():
    landing = {
        "name": "The Landing",
        "cost": 1200,
        "place": "Mercy",
        "realm": "draconis_combine",
        "share_percent": 50,
        "opposing_percent": 125,
        "opposing_faction": "pirates",
        "opposing_quality": "veteran",
        "opposing_rating": "b",
        "allied_percent": 25,
        "allied_faction": "militia",
        "briefing": 'Come down hard.\n\n[[track]]\ncost = "is only text here".',
        "setup": "Two maps: C:\\maps",
        "special_rules": "None.",
        "objectives": [
            {"name": "Land", "reward": 900, "text": "Hold the pad."},
            {"name": "Live", "reward": 0, "text": ""},
        ],
        "options": [{"name": "Air cover", "bonus": -100, "text": ""}],
        "extra_units": [
            {"side": "opposing", "count": 1, "design": "Atlas AS7-D", "kind": "mech", "weight_class": "assault"},
            {"side": "allied", "count": 3, "design": "", "kind": "infantry", "weight_class": ""},
        ],
    }
    pack = read_pack(FROZEN.encode())
    assert (pack.name, pack.description, pack.warnings) == ("Söhne of Mercy", 'A "short" one.', [])
    first, second, third = pack.tracks
    assert first == Packed("landing", landing, ("pass", "The Long Way"), opening=True)
    assert (second.hidden, second.next, [o["reward"] for o in second.terms["objectives"]]) == (
        True,
        ("landing",),
        [700, 500],
    )
    walk = [{"name": "Walk", "reward": 100, "text": ""}]
    assert third.terms == USUAL_TERMS | {"name": "The Long Way", "cost": 0, "objectives": walk}


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r"), ("utf-8", "\r\r\n")]
)
def test_it_reads_the_same_however_it_was_saved(encoding, line_end):
    content = FROZEN.replace("\n", line_end).encode(encoding)
    assert is_track_pack(content)
    assert read_pack(content) == read_pack(FROZEN.encode())


def test_a_fence_from_a_chat_is_ignored_and_still_counts_as_a_line():
    assert read_pack(f"```toml\n{FROZEN}```\n".encode()) == read_pack(FROZEN.encode())
    assert faults("\n```\nformat = one\n```")[0].startswith("Line 3: ")


def test_other_files_are_not_taken_for_packs():
    assert not any(
        map(is_track_pack, (b"", b"Chassis,Model\nAtlas,track\n", b"PK\x03\x04[[track]]", b"[rules]\na = 1"))
    )


@pytest.mark.parametrize(
    ("old", "new", "where", "message"),
    [
        ("format = 1", "format = 3", "`format`", "newer than this Warchest reads"),
        ("format = 1", "format = true", "`format`", "must be 1"),
        ("format = 1", "", "A track pack", "begins with `format = 2`"),
        ("1_200", "1,200", "Line 10: ", "bare digits"),
        ("1_200", "1.200", f"{LANDING}: `cost`", "a whole number"),
        ("1_200", "0x" + "f" * 3600, f"{LANDING}: `cost`", "from 0 to 1,000,000"),
        ("format = 1", "format = 0x" + "f" * 3600, "`format`", "newer than this Warchest reads"),
        ("1_200", "9" * 5000, "Line 10: ", "too long"),
        ('"Mercy"', "“Mercy”", "Line 11: ", "straight quotes"),
        ('"Mercy"', "Mercy", "Line 11: ", "between quotes"),
        ('"Mercy"', '"Mercy', "Line 11: ", "never closed"),
        ('"Mercy"', '"Mer\\u0000cy"', f"{LANDING}: `place`", "null character"),
        ('"Mercy"', f'"{"x" * 41}"', f"{LANDING}: `place`", "the limit is 40"),
        ("share_percent = 50", "share_percent = 0", f"{LANDING}: `share_percent`", "from 1 to 100"),
        ("share_percent", "share_precent", f"{LANDING}: `share_precent`", "Did you mean `share_percent`?"),
        ("share_percent", "cost", "Line 13: ", "given twice"),
        ("share_percent", "a." * 100_000 + "a", "Line 13: ", "too many dots"),
        ('"pirates"', '"pirate"', f"{LANDING}: `opposing_faction`", "Did you mean “pirates”?"),
        ('"the long way"', '"the long wax"', f"{LANDING}: `next`", "Did you mean “The Long Way”?"),
        ('here"."""', 'here".', "Line 24: ", "never closed"),
        ("reward = 0", "reward = -1", f"{LANDING}, objective 2: `reward`", "from 0 to 1,000,000"),
        (", reward = 0", "", f"{LANDING}, objective 2: ", "`reward` is missing"),
        (
            'kind = "infantry"',
            'kind = "infantry", weight_class = "heavy"',
            f"{LANDING}, extra unit 2: `weight_class`",
            "Remove it",
        ),
        (', kind = "infantry"', "", f"{LANDING}, extra unit 2: `kind`", "a `design` or a `kind`"),
        ("hidden = true", 'hidden = "no"', f"{PASS}: `hidden`", "true or false"),
        ("cost = 300\n", "", f"{PASS}: ", "`cost` is missing"),
        ("reward = 500", 'reward = "500"', f"{PASS}, objective 2: `reward`", "no quotes"),
        ('"Widow\'s Pass"', '"THE LANDING"', "Track 2 (“THE LANDING”): `name`", "an earlier track too"),
        ('[{ name = "Walk", reward = 100 }]', "[]", f"{LONG_WAY}: `objectives`", "one entry at least"),
        ('[{ name = "Walk", reward = 100 }]', '["Walk"]', f"{LONG_WAY}: `objectives`", "a list of tables"),
        (
            '{ name = "Walk", reward = 100 }',
            '{ name = "Walk", reward = 100 },\n' * 9,
            f"{LONG_WAY}: `objectives`",
            "the limit is 8",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_says_where_it_is(old, new, where, message):
    assert FROZEN.count(old) == 1
    (fault,) = faults(FROZEN.replace(old, new))
    assert fault.startswith(where)
    assert message in fault


def test_faults_come_together_and_in_order_up_to_a_limit():
    found = faults(FROZEN.replace("cost = 0", "cost = -1").replace('"pass",', '"past",'))
    assert [fault.partition(":")[0] for fault in found] == [LANDING, LONG_WAY]
    assert len(faults("format = 1\n" + "[[track]]\n" * 400)) == 21


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("#" * (PACK_BYTES + 1), "2 MB"),
        pytest.param("format = 1\na = [" + "1," * 300_000 + "]", "too many lines and values", id="dense"),
        ("format = 1\na = " + "[" * 5000, "nested too deeply"),
        ("format = 1\n" + "[[track]]\n" * 501, "the limit is 500"),
        ("format = 1", "`track` is missing"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_pack_is_refused(text, message):
    assert message in faults(text)[0]


def test_a_track_that_nothing_leads_to_is_pointed_out():
    assert read_pack(FROZEN.replace('  "pass",', "").encode()).warnings == [
        "No way leads from an opening to Widow's Pass."
    ]


@pytest.mark.parametrize("content", [FROZEN.encode(), SHIPPED.read_bytes(), EXAMPLE.read_bytes()], ids=len)
def test_a_pack_is_written_as_it_was_read(content):
    pack = read_pack(content)
    assert read_pack(written_pack(pack).encode()) == pack


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from([*" \n\t\r\\\"'#=[\x1b\x7f\x85\u2028é😀", '"""', "word " * 19]), max_size=30))
def test_any_text_survives_being_written(pieces):
    prose = "".join(pieces).strip()
    line = " ".join(prose.split())[:60].strip()
    objectives = [{"name": f"{line}!", "reward": 1, "text": line}]
    terms = USUAL_TERMS | {"name": f"{line}!", "cost": 0, "briefing": prose, "objectives": objectives}
    pack = Pack(f"{line}!", (Packed("key", terms | {"opposing_percent": 0}),), prose)
    assert read_pack(written_pack(pack).encode()) == pack
