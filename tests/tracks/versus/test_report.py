import pytest

from campaigns.battles.actions import agree_to_report, confirm_report, dispute_report, file_report
from campaigns.battles.correction.actions import correct_report
from campaigns.battles.report import UnitReport
from campaigns.core.errors import Overridable
from campaigns.core.force_actions import seat_player
from campaigns.market.sales import sell_units
from campaigns.roster.corrections import correct_crew
from campaigns.roster.models import Unit
from campaigns.roster.purse import convert
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import as_quoted
from tests.tracks.versus import duel

WRECKED = UnitReport(damage="destroyed")


def roster(force):
    return sorted((unit.chassis, unit.damage) for unit in Unit.objects.filter(force=force, status="active"))


def test_both_sides_agree_a_gm_confirms_and_each_is_paid_for_its_own_objectives(game, force, hawks, fighting):
    jenner, griffin = play.unit(hawks, "Jenner"), play.unit(force, "Griffin")
    report = duel.report("us", [0, 4], {jenner: WRECKED, griffin: UnitReport(kills=1)})
    file_report(game.player.call(), battle=fighting, report=report)
    assert "Check the report of The Ford" in game.rival.client.get(game.campaign.path).text
    agree_to_report(game.rival.call(), battle=fighting)
    assert (play.fresh(fighting).status, play.purse(force)) == ("filed", (700, 0, 0))
    assert "Both sides agree" in game.gm.client.get(game.campaign.path).text
    entry = as_quoted(confirm_report, game.gm, battle=fighting, report=report)
    assert (play.purse(force), play.purse(hawks)) == ((700 + 300 + 50, 0, 0), (700 + 100, 0, 0))
    assert ("Jenner", "destroyed") in roster(force)
    assert [each for each, _ in roster(hawks)] == ["Locust", "Warhammer"]
    # One more objective, and the kill.
    assert play.fresh(griffin.crew).xp > play.unit(force, "Marauder").crew.xp > play.unit(hawks, "Warhammer").crew.xp
    play.take_back(game.gm, entry)
    assert (play.purse(force), play.purse(hawks), len(roster(hawks))) == ((700, 0, 0), (700, 0, 0), 3)


def test_a_unit_whose_pilot_dies_is_a_kill_even_of_older_wounds(game, force, hawks):
    jenner, warhammer = play.unit(hawks, "Jenner"), play.unit(hawks, "Warhammer")
    correct_crew(game.gm.call(), crew=warhammer.crew, gunnery=4, piloting=5, xp=0, kills=0, wounds=2, reason="A fall")
    battle = duel.deploy_both(game, duel.face(game, duel.buy(game, force), hawks))
    play.settle(game, battle, {jenner: UnitReport(wounds=4), warhammer: UnitReport(wounds=4)}, holder="neither")
    assert (play.purse(force), play.purse(hawks)) == ((700 + 50, 0, 0), (700, 0, 0))
    assert len(roster(hawks)) == 3


def test_only_one_side_can_meet_an_exclusive_objective(game, fighting):
    with pytest.raises(Refusal, match="Only one side can meet Take the flag"):
        file_report(game.rival.call(), battle=fighting, report=duel.report("neither", [1, 4]))


def test_a_gm_who_plays_confirms_only_what_the_other_side_agrees_to(game, force, fighting):
    seat_player(game.gm.call(), force=force, member=game.gm.member)
    report = duel.report("us", [0])
    file_report(game.gm.call(), battle=fighting, report=report)
    dispute_report(game.rival.call(), battle=fighting, reason="They never got through")
    with pytest.raises(Overridable, match="both sides should agree"):
        confirm_report(game.gm.call(), battle=fighting, report=report)
    agree_to_report(game.rival.call(), battle=fighting)
    with pytest.raises(Overridable, match="both sides should agree"):
        confirm_report(game.gm.call(), battle=fighting, report=duel.report("us", [0, 1]))
    confirm_report(game.gm.call(), battle=fighting, report=report)
    assert play.purse(force) == (1000, 0, 0)


@pytest.mark.parametrize(("met", "kept"), [([4], True), ([1], False)])
def test_salvage_that_needs_an_objective_goes_only_to_a_holder_who_met_it(game, force, hawks, met, kept):
    battle = duel.face(game, duel.buy(game, force, salvage="objective", salvage_objective="Take the flag"), hawks)
    play.settle(game, duel.deploy_both(game, battle), {play.unit(force, "Griffin"): WRECKED}, met=met, holder="enemy")
    assert (("Griffin", "destroyed") in roster(hawks), len(roster(force))) == (kept, 3)


def test_a_correction_moves_pay_and_salvage_between_the_sides_and_back_makes_nothing(game, force, hawks, fighting):
    rows = {play.unit(hawks, "Jenner"): WRECKED, play.unit(force, "Griffin"): WRECKED}
    first, second = duel.report("us", [0, 1], rows), duel.report("enemy", [3, 4], rows)

    def books():
        return [(play.purse(each), roster(each)) for each in (force, hawks)]

    confirm_report(game.gm.call(), battle=fighting, report=first)
    confirmed = books()
    as_quoted(correct_report, game.gm, battle=fighting, report=second, reason="The wrong way round")
    assert (play.purse(force), play.purse(hawks)) == ((750, 0, 0), (700 + 250 + 100 + 50, 0, 0))
    assert (len(roster(force)), [each for each, _ in roster(hawks)]) == (
        3,
        ["Griffin", "Jenner", "Locust", "Warhammer"],
    )
    correct_report(game.gm.call(), battle=fighting, report=first, reason="It was right")
    assert books() == confirmed
    sell_units(
        game.player.call(), force=force, units=[Unit.objects.get(force=force, chassis="Jenner", status="active")]
    )
    with pytest.raises(Refusal, match="has been sold since"):
        correct_report(game.gm.call(), battle=fighting, report=second, reason="To have it twice")


def test_salvage_brings_the_losers_highest_rate_with_it(game, force, hawks):
    convert(game.player.call(), force=force, amount=100, source="wp", target="sp")
    battle = duel.deploy_both(game, duel.face(game, duel.buy(game, force), hawks))
    play.settle(game, battle, {play.unit(force, "Griffin"): WRECKED}, holder="enemy")
    assert play.fresh(hawks).best_rate == play.fresh(force).best_rate > 0
