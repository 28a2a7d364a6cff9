"""Random moves in contracts. `by` names the force whose player usually makes the move."""

from dataclasses import replace

from campaigns.battles.actions import agree_to_report, confirm_report, dispute_report, file_report
from campaigns.battles.models import Battle
from campaigns.contracts import bidding, clauses, gm_actions, lists, making
from campaigns.contracts.models import Contract, Party
from campaigns.core.models import Force
from tests.site.moves import MOVES, Mover


def _step(m, stage, **usually):
    party = m.row(Party, open=True, contract__stage=stage, **usually)
    return {"contract": party.contract, "force": party.force, "by": party.force}


def _bid(m):
    return {**_step(m, "bidding", answered=False), "amount": m.one(None, 0, 1000, 1000, 2_000_000, 2_500_000, 10**9)}


def _list(m):
    step = _step(m, "lists", list_locked=False)
    ready = [unit for unit in step["force"].units.all() if not unit.bar_to_fielding]
    return {**step, "units": m.some(ready, 0.6), "borrowed": m.one([], [], [], [m.design()])}


def _answer_more_units(m):
    asker = m.row(Party, open=True, contract__stage="lists", more_units="asked")
    other = m.row(Party, open=True, contract=asker.contract, more_units="")
    return {"contract": other.contract, "force": other.force, "by": other.force, "allow": m.one(True, False)}


def _file(m):
    filed = m.report()
    if Contract.objects.filter(battle=filed["battle"], turns__gt=0).exists():
        filed["report"] = replace(filed["report"], extras={"ending": m.one(0, 1)})
    return filed | {"by": filed["battle"].force}


def _clauses(m):
    spent = m.one({}, {"salvage_rights": 2}, {"loss_compensation": 3}, {"minefields": 1}, {"artillery": 1})
    return {**_step(m, "clauses", clauses_locked=False), "spent": spent, "hexes": {"minefields": "0101"}}


def _support(m):
    units = m.one([], [], [lists.SupportUnit(m.design())])
    return {**_step(m, "clauses", budget__isnull=False, support__isnull=True), "units": units, "traded": m.one(0, 0, 1)}


def _answer(m):
    battle = m.row(Battle, status="filed", opponent__isnull=False)
    return {"battle": battle, "by": battle.force if battle.filed_by == battle.opponent else battle.opponent}


def _pass_over(m):
    party = m.row(Party, open=True)
    return {"contract": party.contract, "force": party.force}


def _companies(m):
    return {"size": m.one("small", "large", "large"), "forces": list(Force.objects.filter(stage="active")[:3])}


CONTRACT_MOVES = {
    **{action: (weight / 8, pick) for action, (weight, pick) in MOVES.items()},
    file_report: (25, _file),
    confirm_report: (6, Mover.report),
    making.make_contract: (3, _companies),
    making.pair_league_night: (1, _companies),
    bidding.place_bid: (25, _bid),
    bidding.close_bidding: (0.5, lambda m: {"contract": m.row(Contract, void=False, stage="bidding")}),
    lists.ask_to_borrow: (2, lambda m: _step(m, "lists")),
    lists.answer_borrowing: (2, lambda m: {**_step(m, "lists"), "allow": True}),
    lists.ask_for_more_units: (3, lambda m: _step(m, "lists")),
    lists.answer_more_units: (4, _answer_more_units),
    lists.lock_list: (25, _list),
    lists.choose_support: (25, _support),
    clauses.lock_clauses: (25, _clauses),
    clauses.reveal_hexes: (4, lambda m: {**_step(m, "battle"), "clause": "minefields"}),
    agree_to_report: (30, _answer),
    dispute_report: (4, lambda m: {**_answer(m), "reason": "Not so"}),
    gm_actions.pass_over: (3, _pass_over),
    gm_actions.void_contract: (0.5, lambda m: {"contract": m.row(Contract, void=False), "reason": "Rain"}),
}
