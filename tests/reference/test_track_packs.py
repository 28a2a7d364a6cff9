"""The campaigns that ship with the site can be played from any opening to an ending, and pay their way."""

from graphlib import TopologicalSorter
from typing import Any

import pytest

from campaigns.formats.track_packs import read_pack
from campaigns.tracks.authoring import SHIPPED
from rules.chaos.scenario import Scenario
from rules.factions import FACTIONS

PACKED = read_pack(SHIPPED.read_bytes()).tracks
TRACKS = {track.key: track.terms | {"opening": track.opening} for track in PACKED}
LISTED = [*TRACKS.values()]
NEXT = {track.key: track.next for track in PACKED}
OPENINGS = [track.key for track in PACKED if track.opening]
# In WP. 220 tons at 2 SP a ton cost a D-rated lance 440, and an Introductory one 880.
FIRST_REPAIRS, LATER_REPAIRS = 440, 650

each_track = pytest.mark.parametrize("track", LISTED, ids=list(TRACKS))


def test_there_are_fourteen_tracks_with_two_openings_and_two_endings() -> None:
    assert len(LISTED) == len(TRACKS) == 14
    assert [(TRACKS[key]["cost"], TRACKS[key]["share_percent"]) for key in OPENINGS] == [(300, 100)] * 2
    assert [key for key, successors in NEXT.items() if not successors] == ["the_last_tap", "quorum"]


def test_links_resolve_and_every_track_can_be_reached() -> None:
    reached, waiting = set(), list(OPENINGS)
    while waiting:
        key = waiting.pop()
        reached.add(key)
        waiting += NEXT[key]
    assert reached == set(TRACKS)


def test_every_result_leaves_a_way_on() -> None:
    assert all(set(track.next) > set(track.conditions) for track in PACKED if track.next)


def test_the_story_never_loops() -> None:
    assert len(list(TopologicalSorter(NEXT).static_order())) == 14


def test_a_force_ruined_by_its_first_battle_has_tracks_to_skip_to() -> None:
    seconds = {key for opening in OPENINGS for key in NEXT[opening]}
    assert all(NEXT[second] and all(NEXT[third] for third in NEXT[second]) for second in seconds)


@each_track
def test_objectives_pay_about_twice_the_cost_and_the_repairs(track: dict[str, Any]) -> None:
    repairs = FIRST_REPAIRS if track.get("opening") else LATER_REPAIRS
    outlay = track["cost"] + repairs * track["share_percent"] / 100
    grades: dict[str, list[int]] = {}
    for each in (each for each in Scenario.of(track).objectives if not each.penalty):
        grades.setdefault(each.group or each.name, []).append(each.reward * each.full_times)
    # Two successes in three reach the higher of two grades.
    assert sum((2 * max(pays) + min(pays)) / 3 for pays in grades.values()) == pytest.approx(2 * outlay, rel=0.15)


@each_track
def test_the_terms_suit_a_lance(track: dict[str, Any]) -> None:
    assert 200 <= track["cost"] <= 400
    assert 50 <= track["share_percent"] <= 100
    sizes = [track["opposing_percent"], *(band["value"] for band in track.get("rolled", ()))]
    assert all(75 <= size <= 125 for size in sizes)
    assert {track["realm"], track["opposing_faction"]} <= set(FACTIONS)
    assert track["opposing_quality"] in ("green", "regular", "veteran", "elite")
    assert all(25 <= option["bonus"] <= 75 or -100 <= option["bonus"] < 0 for option in track["options"])


@each_track
def test_the_text_fits_the_page(track: dict[str, Any]) -> None:
    assert len(track["name"]) <= 60
    assert 80 <= len(track["briefing"].split()) <= 140
    assert len(track["briefing"].split("\n\n")) == 2
    for part in ("briefing", "setup", "special_rules"):
        assert "\n" not in track[part].replace("\n\n", "")
    for rows in ([row for row in track["objectives"] if row["reward"] >= 0], track["options"]):
        names = {row["name"] for row in rows}
        assert len(names) == len(rows) in (2, 3)
        assert all(len(name) <= 40 and not set(name) & set("|,") for name in names)
