"""One report for the forces on one track."""

import pytest

from campaigns.battles.actions import file_report
from campaigns.battles.correction.actions import correct_report
from campaigns.battles.deployment import deploy
from campaigns.battles.models import Battle
from campaigns.battles.report import Capture, Report, UnitReport, Victim
from campaigns.battles.together import confirm_together
from campaigns.core.models import Entry
from campaigns.opposition.actions import add_npc, reveal_muster
from campaigns.roster.models import Unit
from campaigns.tracks.joint.actions import join_track
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab, as_quoted
from tests.core.clients import Bot
from tests.opposition.sides import muster_of, npcs
from tests.scenes import stage

OBJECTIVES = [
    {"name": "The bridge", "reward": 400, "text": ""},
    {"name": "Kills", "reward": 100, "text": "", "counted": True, "counts": "kills"},
]


@pytest.fixture
def fight(game, force):
    """The two battles. The guests have a quarter of the rewards."""

    def set_up():
        guests = play.field_force(game, game.rival, "Guests", ("Jenner JR7-D",))
        first = play.engage(game, force, cost=0, objectives=OBJECTIVES)
        join_track(game.gm.call(), force=guests, battle=first, cost_share=0, reward_share=25)
        joined = Battle.objects.get(force=guests)
        deploy(game.rival.call(), battle=joined, units=list(guests.units.all()))
        return first, joined

    return stage("side by side", set_up)


def purses(fight):
    return [play.purse(battle.force)[0] for battle in fight]


def part(battle, kills, met=(), **more):
    return Report("us", met, {str(battle.deployments.first().unit_id): UnitReport(kills=kills)}, **more)


def test_two_players_fill_in_one_report_and_a_gm_confirms_it_in_one_entry(game, force, fight):
    first, joined = fight
    ours, theirs = Tab(game.player, first.url("report")), Tab(game.rival, joined.url("report"))
    theirs.fill({"met-0": "on", f"{play.unit(joined.force, 'Jenner').pk}-kills": 2}).save(htmx=True)
    ours.fill({f"{play.unit(force, 'Marauder').pk}-kills": 1}, holder="us").send()
    assert ("The bridge: now yes." in ours.text, "<b>2 kills</b>" in ours.text) == (True, True)
    ours.commit()
    theirs.commit()
    assert game.gm.client.get(game.campaign.path).text.count("report/together/") == 1
    Tab(game.gm, first.url("report_together")).commit()
    assert purses(fight) == [1000 + 525, 1000 + 175]
    entry = Entry.objects.get(kind="battle.confirm")
    assert not any("corrected" in note or "replaces" in note for note in entry.notes)
    assert all("Guests: Earnings" in game.spectator.client.get(each.path).text for each in fight)
    play.take_back(game.gm, entry)
    assert (purses(fight), [play.fresh(each).status for each in fight]) == ([1000, 1000], ["filed", "filed"])


def test_each_forces_own_call_is_its_part_and_an_absent_one_follows_the_first(game, fight):
    first, joined = fight
    marauder = play.unit(first.force, "Marauder")
    body = {"holder": "us", "met-0": True, f"{marauder.pk}-kills": 2}
    for person, sent in ((game.player, body), (game.gm, {})):
        assert Bot(person).post(first.url("report")[1:], sent).status_code == 200
    assert (purses(fight), play.fresh(joined).status) == ([1450, 1000], "fighting")
    assert Bot(game.gm).post(joined.url("report")[1:], {}).status_code == 200
    assert purses(fight) == [1450, 1150]


def test_the_gms_result_replaces_what_another_part_filed_and_no_kill_is_claimed_twice(game, fight):
    first, joined = fight
    design = play.design(game, "Atlas AS7-D")
    add_npc(game.gm.call(), battle=first, side="opposing", design=design, gunnery=4, piloting=5, extra=False)
    reveal_muster(game.gm.call(), muster=muster_of(first))
    (atlas,) = npcs(game, first)
    claims = {each: (Victim(str(atlas.pk), atlas.name, str(each.deployments.first().unit_id)),) for each in fight}
    captures = (Capture(design, "destroyed", str(atlas.pk)),)
    file_report(game.rival.call(), battle=joined, report=part(joined, 1, victims=claims[joined], captures=captures))
    with pytest.raises(Refusal, match="Wolfmen and Guests both claim the kill of #1 Atlas"):
        confirm_together(game.gm.call(), battle=first, report=part(first, 1, victims=claims[first]))
    with pytest.raises(Refusal, match="In the part of Guests: Only the side that holds the field"):
        confirm_together(game.gm.call(), battle=first, report=Report("enemy"))
    entry = as_quoted(confirm_together, game.gm, battle=first, report=part(first, 0, (0,)))
    assert any("This result replaces that" in note for note in entry.notes)
    assert purses(fight) == [1375, 1125]
    assert Unit.objects.get(name=atlas.name).force == joined.force


def test_correcting_one_part_gives_all_the_same_result_and_back_makes_nothing(game, fight):
    first, joined = fight
    file_report(game.rival.call(), battle=joined, report=part(joined, 1))
    confirm_together(game.gm.call(), battle=first, report=part(first, 1))
    assert purses(fight) == [1150, 1050]
    as_quoted(correct_report, game.gm, battle=joined, report=part(joined, 3, (0,)), reason="Misread")
    assert purses(fight) == [1600, 1200]
    entry = correct_report(game.gm.call(), battle=first, report=part(first, 0), reason="Misread again")
    assert purses(fight) == [1225, 1075]
    play.take_back(game.gm, entry)
    correct_report(game.gm.call(), battle=joined, report=part(joined, 1), reason="It was right")
    assert purses(fight) == [1150, 1050]
