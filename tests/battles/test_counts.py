"""Counted, graded and penalty objectives, the enemy's losses, the salvage rule, and the enemy's commander."""

import pytest

from campaigns.battles.actions import dispute_report, file_report
from campaigns.battles.correction.actions import correct_report
from campaigns.battles.foes import killer_field, loss_field
from campaigns.battles.report import Capture, Loss, Report, UnitReport
from campaigns.battles.results import result_of
from campaigns.core.errors import Forbidden, Overridable
from campaigns.opposition.actions import add_npc, reveal_muster
from campaigns.opposition.commanders import name_commander
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab
from tests.core.clients import Bot
from tests.opposition.sides import muster_of, npcs
from tests.scenes import stage

OBJECTIVES = [
    {"name": "Wrecks", "reward": 50, "counted": True, "counts": "kills", "kind": "mech", "most": 6},
    {"name": "Crates", "reward": 20, "counted": True, "most": 3},
    {"name": "Full success", "reward": 300, "group": "raid"},
    {"name": "Partial success", "reward": 100, "group": "raid"},
    {"name": "Our losses", "reward": -75, "counted": True, "counts": "losses"},
]


def engage(game, force, **terms):
    return play.engage(game, force, cost=0, objectives=[{"text": "", **each} for each in OBJECTIVES], **terms)


@pytest.fixture
def battle(game, force):
    """Against two 'Mechs and a tank."""

    def set_up():
        battle = engage(game, force)
        for name in ("Atlas AS7-D", "Jenner JR7-D", "Bulldog Medium Tank"):
            design = play.design(game, name)
            add_npc(game.gm.call(), battle=battle, side="opposing", design=design, gunnery=4, piloting=5, extra=False)
        reveal_muster(game.gm.call(), muster=muster_of(battle))
        return battle

    return stage("counted", set_up)


def test_kills_and_losses_count_themselves_and_a_group_pays_and_teaches_once(game, force, battle):
    atlas, jenner, tank = npcs(game, battle)
    marauder, griffin = play.unit(force, "Marauder"), play.unit(force, "Griffin")
    enemy = {killer_field(atlas.pk): marauder.pk, loss_field(jenner.pk): "crippled", loss_field(tank.pk): "destroyed"}
    own = {"times-1": 5, "met-2": "on", "met-3": "on", f"{griffin.pk}-damage": "destroyed"}
    Tab(game.player, battle.url("report")).fill(enemy | own, holder="us").commit()
    review = Tab(game.gm, battle.url("report"))
    assert (review["times-0"], review["times-1"], review[loss_field(jenner.pk)]) == ("", "5", "crippled")
    review.commit()
    assert play.purse(force) == (1000 + 50 + 3 * 20 + 300 - 75, 0, 0)
    assert str(result_of(play.fresh(battle))).startswith("Wolfmen holds the field. Objectives met: Wrecks × 1, Crates")

    plain = play.field_force(game, game.rival, "Plain", play.LANCE[1:2])
    play.fight(game, plain, met=[0, 1, 2], rewards=(1, 1, 1))
    assert play.unit(force, "Hunchback").crew.xp == play.unit(plain, "Hunchback").crew.xp


def test_a_number_that_someone_enters_beats_the_count_even_if_it_is_0(game, force, battle):
    rows = {play.unit(force, "Griffin"): UnitReport(fate="lost")}
    entry = play.settle(game, battle, rows, times={0: 2, 4: 0})
    assert play.purse(force) == (1100, 0, 0)
    assert "Our losses: 0 is entered, although the report shows 1." in entry.notes
    assert Tab(game.gm, battle.url("report_correct"))["times-4"] == "0"


def test_kills_of_no_named_unit_count_once_and_only_as_far_as_the_enemy_has_such_units(game, force, battle):
    atlas = npcs(game, battle)[0]
    losses = (Loss(str(atlas.pk), atlas.name, "destroyed"),)
    for kills, wrecks in ((1, 1), (2, 2), (9, 2)):
        report = Report("us", rows={str(play.unit(force, "Marauder").pk): UnitReport(kills=kills)}, losses=losses)
        assert file_report.preview(game.player.call(), battle=battle, report=report).headline == f"+{50 * wrecks} WP"


def test_a_correction_counts_again_and_correcting_back_makes_nothing(game, force):
    battle, marauder = engage(game, force), play.unit(force, "Marauder")
    play.settle(game, battle, {marauder: UnitReport(kills=1)})
    for row, wp in ((UnitReport(kills=4), 1200), (UnitReport("destroyed"), 925), (UnitReport(kills=1), 1050)):
        correct_report(
            game.gm.call(), battle=battle, report=Report("neither", rows={str(marauder.pk): row}), reason="So"
        )
        assert play.purse(force) == (wp, 0, 0)


@pytest.mark.parametrize(
    ("report", "why"),
    [
        (Report("us", times={2: 2}), "takes no count"),
        (Report("us", times={1: -1}), "from 0 to 999"),
        (Report("us", times={9: 1}), "does not have"),
        (Report("us", losses=(Loss("nobody", "Ghost", "heavy"),)), "not in this battle"),
    ],
)
def test_a_count_or_a_loss_that_cannot_be_is_refused(game, battle, report, why):
    with pytest.raises(Refusal, match=why):
        file_report(game.player.call(), battle=battle, report=report)


def test_the_api_takes_a_count(game, force, battle):
    reply = Bot(game.gm).post(battle.url("report")[1:], {"holder": "neither", "times-1": 2})
    assert (reply.status_code, play.purse(force)) == (200, (1040, 0, 0))


def test_salvage_follows_the_tracks_rule_in_a_report_and_in_its_correction(game, force):
    captures = (Capture(play.design(game, "Jenner JR7-D"), "crippled"),)
    battle = engage(game, force, salvage="objective", salvage_objective="Full success")
    with pytest.raises(Refusal, match="only to a side that has met Full success"):
        file_report(game.player.call(), battle=battle, report=Report("us", (3,), captures=captures))
    play.settle(game, battle, holder="us", met=[2], captures=captures)
    with pytest.raises(Overridable, match="Full success"):
        correct_report(game.gm.call(), battle=battle, report=Report("us", captures=captures), reason="Missed")
    barren = engage(game, force, salvage="none")
    assert "capture-0" not in Tab(game.player, barren.url("report")).names
    with pytest.raises(Overridable, match="allows no salvage"):
        play.settle(game, barren, holder="us", captures=captures)


def test_the_enemys_commander_can_dispute_or_agree_and_a_gm_still_confirms(game, force, battle):
    atlas = npcs(game, battle)[0]
    name_commander(game.gm.call(), battle=battle, member=game.rival.member)
    file_report(game.player.call(), battle=battle, report=Report("us", losses=(Loss(str(atlas.pk), "", "destroyed"),)))
    with pytest.raises(Forbidden):
        dispute_report(game.partner.call(), battle=battle, reason="Not mine to say")
    page = Tab(game.rival, battle.url("dispute"))
    assert "Enemy #1 Atlas AS7-D<b>Destroyed" in page.text
    page.fill(reason="The Atlas walked off").commit()
    for person in (game.gm, game.player):
        assert "The Atlas walked off" in person.client.get(game.campaign.path).text
    Tab(game.rival, battle.url("agree")).commit()
    assert (play.fresh(battle).status, play.purse(force)) == ("filed", (1000, 0, 0))
    Tab(game.gm, battle.url("report")).fill({loss_field(atlas.pk): "heavy"}).commit()
    assert (play.fresh(battle).status, play.purse(force)) == ("settled", (1000, 0, 0))
