import pytest
from django.db import transaction

from campaigns.battles.actions import confirm_report
from campaigns.battles.correction.actions import correct_report
from campaigns.battles.models import Battle
from campaigns.battles.report import Report, UnitReport
from campaigns.contracts.models import Party, Standing
from campaigns.core.audit import faults_in
from campaigns.core.operation import Can, operation
from campaigns.market.sales import sell_units
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab, as_quoted
from tests.battles.test_correction import books, left_out
from tests.transfer.moving import arrive, exported, twin


def statements():
    parties = [(party.success, party.broken, party.statement) for party in Party.objects.order_by("side")]
    return parties, sorted(Standing.objects.values_list("faction", "points"))


@pytest.fixture
def battle(deal, wolves, hawks):
    deal.reach("clauses")
    deal.sign(wolves, {"loss_compensation": 2})
    deal.sign(hawks, {"salvage_rights": 2})
    return deal.contract.battle


@pytest.mark.parametrize("economy", ["chaos", "fortune"])
def test_each_correction_leaves_both_sides_as_if_that_report_had_been_confirmed(game, battle, wolves, hawks, economy):
    marauder, griffin, forces = wolves.unit("Marauder"), hawks.unit("Griffin"), (wolves.force, hawks.force)
    wreck = {str(marauder.pk): UnitReport(damage="destroyed", wounds=2), str(griffin.pk): UnitReport(kills=1)}
    first, *others = (
        Report("us", (0,), {str(marauder.pk): UnitReport(damage="heavy")}),
        Report("enemy", (1,), wreck, extras={f"keep-{marauder.pk}": True}),
        Report("enemy", (0, 1), wreck, extras={"award-attacker": 50_000}),
        # The defender leaves unharmed, and so breaks its contract.
        Report("us", (0,), extras={"ending": 1}),
        Report("neither", (0, 1)),
    )
    # Enough that no cost becomes a debt, which a later gain would repay by converting.
    for force in forces:
        play.fund(game, force, cbills=9_000_000)
    expected = []
    for report in others:
        with transaction.atomic():
            confirm_report(game.gm.call(), battle=battle, report=report)
            expected.append((books(*forces), statements()))
            transaction.set_rollback(True)
    assert [[party[1] for party in right[1][0]] for right in expected].count([False, True]) == 1
    confirm_report(game.gm.call(), battle=battle, report=first)
    before, entries = (books(*forces), statements()), []
    for report, right in zip(others, expected, strict=True):
        entries.append(as_quoted(correct_report, game.gm, battle=battle, report=report, reason="Misread"))
        assert ((books(*forces), statements()), left_out(entries[-1])) == (right, "")
    play.take_back(game.gm, entries[0])
    assert (books(*forces), statements()) == before


def test_pay_that_is_spent_is_owed(game, battle, wolves):
    confirm_report(game.gm.call(), battle=battle, report=Report("us", (0,)))
    play.fund(game, wolves.force, cbills=500_000)
    tab = Tab(game.gm, battle.url("report_correct")).fill({"met-0": []}, reason="The depot stood").save(htmx=True)
    assert "Wolves −2,500,000 C-bills" in tab.text
    tab.commit()
    assert (wolves.now.cbills, wolves.now.debt > 0) == (0, True)


def test_faction_points_that_the_floor_kept_are_not_given_again(game, battle, wolves):
    won = Report("us", (0,))
    confirm_report(game.gm.call(), battle=battle, report=won)
    with operation(game.gm.call(), "test", needs=Can.GM) as op:
        standing = op.save(op.rows(Standing, force=wolves.force.pk)[0], points=-4)
        op.record("Later contracts failed")
    for report, points in ((Report("us"), -5), (won, -4)):
        correct_report(game.gm.call(), battle=battle, report=report, reason="Misread")
        assert play.fresh(standing).points == points


def test_salvage_that_was_kept_and_sold_is_not_paid_in_cash_too(game, battle, wolves, hawks):
    marauder = wolves.unit("Marauder")
    wreck = {str(marauder.pk): UnitReport(damage="destroyed")}
    play.fund(game, hawks.force, cbills=9_000_000)
    kept = Report("enemy", (1,), wreck, extras={f"keep-{marauder.pk}": True})
    confirm_report(game.gm.call(), battle=battle, report=kept)
    sell_units(game.gm.call(standing_in="Away"), force=hawks.force, units=[hawks.force.units.latest("created_at")])
    with pytest.raises(Refusal, match="has been sold since"):
        correct_report(game.gm.call(), battle=battle, report=Report("enemy", (1,), wreck), reason="Misread")


def test_a_contract_from_before_a_move_is_corrected_too(game, battle, wolves):
    confirm_report(game.gm.call(), battle=battle, report=Report("us", (0,)))
    gm = arrive(game.stranger.user, exported(game.gm))
    correct_report(gm.call(), battle=Battle.objects.get(campaign=gm.campaign), report=Report("us"), reason="Misread")
    force = twin(wolves.force, gm)
    net = Party.objects.get(force=force).worked[0].value
    assert (force.cbills, net) == (wolves.now.cbills - 2_500_000,) * 2
    assert list(faults_in(play.fresh(gm.campaign))) == []
