import re

import pytest

from campaigns.battles.report import UnitReport
from campaigns.battles.size import size_of
from campaigns.opposition.actions import generate_forces, reveal_muster
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.roster.lances.actions import form_lance
from campaigns.tracks.authoring import write_track
from tests import play

pytestmark = pytest.mark.django_db


def test_a_hidden_track_is_printed_only_by_a_gm(game):
    track = play.track(game, opening=False)
    write_track(game.gm.call(), track=track, terms=track.terms(), hidden=True)
    address = track.url("paper_track")
    assert game.player.client.get(address).status_code == 404
    assert "Hidden from players" in game.gm.client.get(address).text


def test_a_printed_roster_follows_its_units_and_lances(game, force):
    def printed():
        return game.spectator.client.get(force.url("paper_roster")).text

    assert "4 of 4" in printed()
    play.fight(game, force, {play.unit(force, "Wolverine"): UnitReport(damage="crippled")})
    assert ("3 of 4" in printed(), "Crippled" in printed()) == (True, True)
    form_lance(game.player.call(), force=force, name="Fire Lance", units=[play.unit(force, "Griffin")])
    assert "Fire Lance" in printed()


def test_a_bought_briefing_has_the_options_taken_and_the_enemy_only_once_revealed(game, force):
    battle = play.engage(game, force, bonuses=(50, 75), options=[1], opposing_faction="draconis_combine")
    briefing = game.player.client.get(battle.url("paper_briefing")).text
    assert ("Option 1" in briefing, "Option 2" in briefing, "Griffin GRF-1N" in briefing) == (False, True, True)
    generate_forces(game.gm.call(), battle=battle, reveal=False)
    names = set(NpcUnit.objects.values_list("name", flat=True)) - set(play.LANCE)

    def printed(person):
        pages = (person.client.get(battle.url(route)).text for route in ("paper_briefing", "paper_report"))
        return [{name for name in names if name in page} for page in pages]

    assert names
    assert printed(game.gm) == printed(game.player) == [set(), set()]
    gms, players = (
        person.client.get(battle.url("paper_briefing"), {"copy": "gm"}).text for person in (game.gm, game.player)
    )
    assert ({name for name in names if name in gms}, any(name in players for name in names)) == (names, False)
    reveal_muster(game.gm.call(), muster=Muster.objects.get())
    assert printed(game.player) == [names, names]
    sheets = size_of(game.campaign.rules, play.fresh(battle))[-1].value
    assert f"Mapsheets: <b>{sheets}</b>" in game.player.client.get(battle.url("paper_briefing")).text


def test_a_companys_papers_each_fit_one_sheet_of_either_size_and_the_story_reads_well(game, sit):
    force = play.field_force(game, game.player, "Company", play.LANCE * 3)
    play.fight(game, force, met=[0])
    battle = play.engage(game, force, bonuses=(50,), briefing="Hold the dam. " * 30)
    seat = sit(game.player, f"{game.campaign.path}story/charts/")
    seat.look("story-charts")
    for address in (force.url("paper_roster"), battle.url("paper_briefing"), battle.url("paper_report")):
        seat.page.goto(address)
        for size in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", seat.page.pdf(format=size))) == 1, (address, size)
    seat.look("paper-report")
    assert seat.errors == []
