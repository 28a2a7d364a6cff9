"""What format 2 adds to a track pack."""

from pathlib import Path

import pytest

from campaigns.formats.track_pack_writer import written_pack
from campaigns.formats.track_packs import read_pack
from campaigns.tracks.authoring import SAMPLER
from rules.chaos.objectives import Condition
from rules.chaos.packs import USUAL_TERMS
from rules.chaos.special_rules import library
from tests.formats.test_track_packs import FROZEN, faults

FORDS = (Path(__file__).parents[1] / "tracks" / "pack_format_2.toml").read_text("utf-8")
NEAR = "Track 1 (“The Near Ford”)"


def test_the_frozen_pack_reads_as_it_always_has():
    def rows(*listed):
        return [{"text": "", **row} for row in listed]

    pack = read_pack(FORDS.encode())
    near, far, back = pack.tracks
    mud = {"name": "Deep mud", "text": "Leaving a water hex costs **1 more MP**."}
    sizes, qualities = ((1, 2, 75), (3, 5, 100), (6, 6, 125)), ((2, 9, "regular"), (10, 12, "veteran"))
    kills = {"counted": True, "most": 6, "counts": "kills", "kind": "mech", "crippled": True}
    extra = {"side": "opposing", "count": 1, "design": "", "kind": "vehicle", "weight_class": "light"}
    assert near.terms == USUAL_TERMS | {
        "name": "The Near Ford",
        "cost": 300,
        "role": "attacker",
        "turn_limit": 10,
        "mapsheets": 2,
        "terrain": "River country",
        "home_edge": "South",
        "enemy_edge": "North",
        "allied_percent": 25,
        "allied_quality": "green",
        "salvage": "objective",
        "salvage_objective": "Crossing",
        "briefing": "Cross **now**.",
        "shared_rules": [mud, library()["forced withdrawal"]._asdict()],
        "rolled": [
            {"term": term, "least": least, "most": most, "value": value}
            for term, bands in (("opposing_percent", sizes), ("opposing_quality", qualities))
            for least, most, value in bands
        ],
        "objectives": rows(
            {"name": "All across", "reward": 600, "group": "Crossing", "side": "attacker"},
            {"name": "Half across", "reward": 300, "group": "Crossing", "side": "attacker"},
            {"name": "Kills", "reward": 50, **kills},
            {"name": "Carts", "reward": 25, "counted": True},
            {"name": "The commander falls", "reward": -100},
            {"name": "Hold the mill", "reward": 200, "exclusive": True},
            {"name": "None across", "reward": 700, "side": "defender"},
        ),
        "options": rows(
            {"name": "More of them", "bonus": 100, "group": "Enemy", "opposing_change": 25},
            {"name": "Their best", "bonus": 150, "group": "Enemy", "quality_change": 1},
            {"name": "In a hurry", "bonus": 50, "share_change": -25, "turn_limit": 8},
        ),
        "extra_units": [extra | {"turn": 3, "option": "More of them"}],
        "arrivals": [{"turn": 2, "side": "player", "text": "The slower half"}],
    }
    assert near.conditions == {"far": Condition("met", "Crossing"), "The Way Back": Condition("not_held")}
    assert (near.next, far.terms["salvage"], back.terms["shared_rules"]) == (("far", "The Way Back"), "none", [mud])


@pytest.mark.parametrize("content", [FORDS.encode(), SAMPLER.read_bytes()], ids=len)
def test_it_is_written_as_it_was_read(content):
    pack = read_pack(content)
    assert (read_pack(written_pack(pack).encode()), pack.warnings) == (pack, [])


@pytest.mark.parametrize(
    ("old", "new", "where", "message"),
    [
        (
            "reward = -100",
            'reward = -100, group = "A"',
            f"{NEAR}, objective 5: `group`",
            "penalty cannot be in a group",
        ),
        ("most = 6", "most = 0", f"{NEAR}, objective 3: `most`", "from 1 to 99"),
        ("most = 6", "most = 6, counted = true, max = 2", f"{NEAR}, objective 3: `max`", "not known here"),
        ("counted = true", "counted = false, most = 2", f"{NEAR}, objective 4: `most`", "Only a counted objective"),
        ('"kills"', '"kill"', f"{NEAR}, objective 3: `counts`", "Did you mean “kills”?"),
        ("6 = 125", "7 = 125", f"{NEAR}: `opposing_percent`", "Cover each roll once"),
        ("6 = 125", "six = 125", f"{NEAR}: `opposing_percent`", "a number or a range"),
        ("6 = 125", "6 = 0x" + "f" * 4000, f"{NEAR}: `opposing_percent`", "from 0 to 1,000"),
        ("6 = 125", "6 = true", f"{NEAR}: `opposing_percent`", "a whole percentage"),
        ('"veteran"', '"good"', f"{NEAR}: `opposing_quality`", "green, regular, veteran or elite"),
        (
            'salvage_objective = "Crossing"',
            'salvage_objective = "Crosing"',
            f"{NEAR}: `salvage_objective`",
            "“Crossing”?",
        ),
        ('salvage = "objective"', 'salvage = "none"', f"{NEAR}: `salvage_objective`", "does not ask"),
        ('"forced withdrawal"', '"forced withdrawl"', f"{NEAR}: `shared_rules`", "Did you mean “Forced withdrawal”?"),
        ('option = "More of them"', 'option = "More"', f"{NEAR}, extra unit 1: `option`", "no option called"),
        ("turn = 2, ", "", f"{NEAR}, arrival 1: `turn`", "is missing"),
        ('"met", objective = "Crossing"', '"met"', f"{NEAR}, next track 1: `objective`", "Name an objective"),
        (', when = "not_held"', "", f"{NEAR}, next track 2: `when`", "is missing"),
        ('track = "far"', 'track = "fra"', f"{NEAR}: `next`", "Did you mean “far”?"),
        ('"not_held" }', '"not_held" }, "far"', f"{NEAR}: `next`", "one condition at most"),
        ('text = "Leaving', 'tex = 1\ntext = "Leaving', "Rule 1 (“Deep mud”): `tex`", "Did you mean `text`?"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_names_its_track_and_key(old, new, where, message):
    assert FORDS.count(old) == 1
    (fault,) = faults(FORDS.replace(old, new))
    assert fault.startswith(where)
    assert message in fault


def test_format_1_is_told_which_keys_need_format_2():
    (fault,) = faults(FROZEN.replace("hidden = true", "turn_limit = 8"))
    assert fault == "Track 2 (“Widow's Pass”): `turn_limit` needs `format = 2` at the top of the pack."
    assert read_pack(FROZEN.replace("format = 1", "format = 2").encode()) == read_pack(FROZEN.encode())
