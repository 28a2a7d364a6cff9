"""Each track of Six Days on Tern, bought and reported by a player on the pages, and confirmed with no override."""

from typing import NamedTuple

import pytest

from campaigns.battles.deployment import deploy
from campaigns.battles.engagement import terms_of
from campaigns.battles.foes import foes_of, loss_field
from campaigns.battles.models import Battle
from campaigns.core.models import Entry
from campaigns.formats.track_packs import read_pack
from campaigns.opposition.actions import generate_forces
from campaigns.tracks.authoring import SAMPLER, import_pack, open_track
from campaigns.tracks.models import Purchase, Track
from tests.battles.forms import Tab
from tests.scenes import stage
from tests.tracks.states import current, position

CANNERY, SALTWORKS, RAMP = "Eight Minutes at the Cannery", "Who Is at the Saltworks?", "Last Up the Ramp"


class Day(NamedTuple):
    """`wrecked` enemy units, and `lost` own ones, are marked destroyed: nobody enters their count."""

    track: str
    options: list[int]
    report: dict
    earned: int
    onward: list[str]
    wrecked: int = 0
    lost: int = 0
    fielded: int = 4


DAYS = [
    # 3 across, 2 kills, and a late start.
    Day("The Causeway", [0], {"times-0": 3}, 3 * 375 + 2 * 125 + 75, ["Keep the Light"], wrecked=2),
    # The light stands, but two sheds, the commander and the field are lost. Marines.
    Day(
        "Keep the Light",
        [0],
        {"met-0": "on", "times-2": 2, "met-3": "on", "holder": "enemy"},
        1500 + 200 - 2 * 75 - 200 + 75,
        [SALTWORKS],
        wrecked=1,
    ),
    # 5 scans, of which 3 pay, and one unit left behind.
    Day(SALTWORKS, [], {"times-0": 5, "met-1": "on"}, 3 * 300 + 450 - 100, [CANNERY], lost=1, fielded=2),
    # Two grades are ticked, and the better pays.
    Day(
        CANNERY, [0], {"met-1": "on", "met-2": "on", "times-3": 1}, 1000 + 200 + 100, ["Right of Way", RAMP], fielded=3
    ),
    Day("Right of Way", [0, 2], {"met-0": "on", "holder": "us"}, 1100 + 225 + 100 + 50, [RAMP], wrecked=1),
    # The lesser grade, 2 aboard, 2 lost, and the ship's tank to pay for.
    Day(RAMP, [0], {"met-1": "on", "times-2": 2}, 800 + 2 * 300 - 2 * 125 - 125, [], lost=2),
]


@pytest.fixture
def tern(game, force):
    stage("tern", lambda: import_pack(game.gm.call(), pack=read_pack(SAMPLER.read_bytes())).pk)


def buy(game, force, name, options=()):
    track = Track.objects.get(name=name)
    if not track.opening:
        open_track(game.gm.call(), force=force, track=track)
    Tab(game.player, f"{force.url('force_tracks')}{track.pk}/").fill(options=list(options)).commit()
    return Battle.objects.get(pk=current(force).battle_id)


def test_there_are_six():
    assert {day.track for day in DAYS} == {track.name for track in read_pack(SAMPLER.read_bytes()).tracks}


@pytest.mark.parametrize("day", DAYS, ids=lambda day: day.track)
def test_it_plays_as_it_is_written(game, force, tern, day):
    battle = buy(game, force, day.track, day.options)
    units = sorted(position(game, force).roster.ready, key=lambda unit: unit.tons)[: day.fielded]
    deploy(game.player.call(), battle=battle, units=units)
    generate_forces(game.gm.call(), battle=battle, reveal=True)
    foes = [foe for foe in foes_of(battle) if foe.kind in ("mech", "vehicle")][: day.wrecked]
    marks = {loss_field(foe.id): "destroyed" for foe in foes}
    marks |= {f"{unit.pk}-damage": "destroyed" for unit in units[: day.lost]}
    Tab(game.player, battle.url("report")).fill({"holder": "neither"} | day.report | marks).commit()
    Tab(game.gm, battle.url("report")).commit()
    assert Purchase.objects.get(battle=battle).earned == day.earned
    assert [track.name for track in position(game, force).next_tracks] == day.onward
    assert (
        not Entry.objects.filter(kind__in=("track.buy", "battle.deploy", "battle.file", "battle.confirm"))
        .exclude(reason="")
        .exists()
    )


def test_the_battle_and_its_table_get_the_track_after_its_options(game, force, tern):
    battle = buy(game, force, "Keep the Light", [0, 1])
    terms = terms_of(battle)
    assert (terms.others.opposing_quality, terms.others.allied_quality) == ("regular", "veteran")
    assert [(str(extra), extra.turn) for extra in terms.others.extras] == [("2 × infantry platoon", 3)]
    deploy(game.player.call(), battle=battle, units=position(game, force).roster.ready)
    table = game.player.client.get(battle.url("tracker"), follow=True).text
    for words in ("Marines", "Sea fog", "The rest, from the east edge", "A shed is lost", "Defender"):
        assert words in table
    paper = game.player.client.get(battle.url("paper_briefing")).text
    for words in ("Sea fog", "Turn limit", "−75 WP each", "regular troops"):
        assert words in paper
