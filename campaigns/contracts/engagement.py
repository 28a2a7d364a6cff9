"""A contract, as its battle sees it: the report's questions, and each side's statement."""

import math
from collections.abc import Mapping

from campaigns.battles.aftermath import Combatant
from campaigns.battles.engagement import DEPARTURE_WATCHERS, Extra, Goal, Limits, Terms
from campaigns.battles.models import Battle
from campaigns.battles.report import Holder, Report
from campaigns.contracts.costs import standing_costs, value_of
from campaigns.contracts.lists import tons_of
from campaigns.contracts.models import Contract, Envelope, Party, Standing
from campaigns.contracts.steps import envelope_of, roster_in, sides_of, standing_with
from campaigns.core import approvals
from campaigns.core.models import Approval, Category, Currency, Force
from campaigns.core.operation import Operation
from campaigns.core.rights import new_owner
from campaigns.core.together import wanted
from campaigns.roster.models import Unit
from campaigns.roster.pricing import mending_bill, to_cbills
from campaigns.roster.purse import rates_of, sweep
from campaigns.roster.steps import acquire
from rules import factions
from rules.fortune import settlement
from rules.fortune.briefs import BRIEFS
from rules.fortune.clauses import compensation_bought, salvage_bought
from rules.fortune.contracts import Mission, Side
from rules.refusal import Refusal
from rules.ruleset import ruleset_under
from rules.units import TROOPS
from rules.working import Worked, number, signed, total


def salvage_percent(contract: Contract, side: str, clauses: Mapping[str, int]) -> int:
    bought = salvage_bought(ruleset_under(contract.house_rules), clauses)
    return contract.defender_salvage * (side == Side.DEFENDER) + bought


def _salvage(
    op: Operation, contract: Contract, force: Force, enemies: list[Combatant], report: Report, *, holds: bool
) -> list[settlement.Item]:
    """What the enemy left, less what the company keeps in place of cash."""
    items = []
    for unit in (each.unit for each in enemies):
        left, keep = holds and unit.status == Unit.Status.LOST and not unit.troops, f"keep-{unit.pk}"
        if report.extras.get(keep):
            if not left:
                raise Refusal(f"{force} can keep {unit} only if it is left on a field that {force} holds.", field=keep)
            state = {name: getattr(unit, name) for name in ("damage", "damaged_items", "spent_ammo", "quirk")}
            acquire(op, force, unit.figures(), origin=f"Salvaged from {contract}", owner=new_owner(op, force), **state)
            op.note(f"{force} keeps {unit}, in place of its cash.")
        elif left:
            worth = value_of(op.rules, unit) - to_cbills(op.rules, mending_bill(op.rules, unit))
            items.append((f"{unit}, {unit.damage if unit.damage != 'none' else 'undamaged'}", max(worth, 0)))
    return items


def _losses(op: Operation, own: list[Combatant]) -> list[settlement.Item]:
    losses = []
    for each in own:
        if not each.unit.active:
            losses.append((f"{each.unit}, lost", value_of(op.rules, each.unit)))
        elif (added := mending_bill(op.rules, each.unit) - each.bill_before) > 0:
            losses.append((f"Repairs to {each.unit}", to_cbills(op.rules, added)))
    return losses


def _owe(op: Operation, force: Force, cbills: int, label: str) -> None:
    """What the C-bills do not cover. In a Chaos Campaign it comes out of the SP, and is then owed in WP."""
    owed = cbills
    if not op.rules.fortune:
        sp = math.ceil(cbills / op.rules["money.cbills_per_sp"].value)
        short = max(sp - force.sp, 0)
        op.post(force, Currency.SP, short - sp, Category.CONTRACT, label)
        rate = rates_of(op, force).current
        owed = math.ceil(short / rate)
        if cbills:
            rest = f"{sp - short:,} from its SP, and the rest as a debt of {owed:,} WP at {number(rate)} SP each"
            paid = rest if short else "all from its SP"
            op.note(f"{force} lacks {cbills:,} C-bills for its costs. That is {sp:,} SP: {paid}.")
    op.post(force, Currency.DEBT, owed, Category.DEBT, label)


def _pay(op: Operation, contract: Contract, force: Force, income: list[Worked], costs: list[Worked]) -> None:
    for part in income:
        op.post(force, Currency.CBILLS, part.whole, Category.EARNINGS, f"{part.title} from {contract}")
    unpaid = 0
    for part in costs:
        paid = min(part.whole, force.cbills)
        op.post(force, Currency.CBILLS, -paid, Category.CONTRACT, f"{part.title} for {contract}")
        unpaid += part.whole - paid
    _owe(op, force, unpaid, f"Costs of {contract} beyond the C-bills on hand")
    op.save(force, sale_halted=False, contracted=not op.rules.fortune)
    sweep(op, force)
    if force.debt:
        op.note(f"{force} owes {force.debt:,} {op.campaign.owed_in}, and must sell until that is repaid.")


def _settle_side(
    op: Operation, contract: Contract, party: Party, report: Report, combatants: list[Combatant]
) -> Worked:
    force, envelope, rules = op.get(Force, party.force_id), envelope_of(op, party), contract.rules_in(op.campaign)
    defends, clauses = party.side == Side.DEFENDER, envelope.clauses
    success, holds = int(defends) in report.met, report.holder_for(opponent=defends) == Holder.US
    own, lent = tons_of(envelope.units, own=True), tons_of(envelope.units, own=False)
    enemies = [each for each in combatants if each.unit.force_id != force.pk]
    kept = next((key for each in enemies if report.extras.get(key := f"keep-{each.unit.pk}")), None)
    if kept and settlement.pay_share(rules, contract.tons, own, lent) < 1:
        raise Refusal(
            f"{force} is paid only a share of its salvage, so it takes the cash and not the unit.", field=kept
        )
    standing = standing_costs(rules, roster_in(op, force))
    service = settlement.Service(
        pay=contract.pay_of(party.side),
        success=success,
        limit=contract.tons,
        own_tons=own,
        borrowed_tons=lent,
        bonus=report.extras.get(f"award-{party.side}", 0),
        holds_field=holds,
        salvage_percent=salvage_percent(contract, party.side, clauses),
        salvage=_salvage(op, contract, force, enemies, report, holds=holds),
        loss_percent=compensation_bought(rules, clauses),
        losses=_losses(op, [each for each in combatants if each.unit.force_id == force.pk]),
        paid_transport="paid_transport" in clauses,
    )
    due = settlement.statement(rules, service)
    income, costs = [due.mission_pay, due.bonus, due.salvage, due.compensation], [due.transport, *standing]
    _pay(op, contract, force, income, costs)
    net = total("Net", settlement.CBILLS, income)
    for cost in costs:
        net = net.plus(cost.title, -cost.value)

    employer = standing_with(op, party, contract.employer_of(party.side))
    bonus = clauses.get("bonus_faction_points", 0)
    points = settlement.faction_points(
        rules, employer.points, size=contract.size, attacker=not defends, success=success, bonus=bonus
    )
    points = points.titled(f"Faction points, {factions.named(employer.faction)}")
    op.save(employer, points=employer.points + points.whole)
    xp = total("Experience", "XP", (each.xp for each in combatants if each.xp and each.unit.force_id == force.pk))
    op.save(
        party, open=False, success=success, statement=[part.to_json() for part in (net, *income, *costs, points, xp)]
    )
    op.show(
        net.titled(f"{force}, net"),
        *(part.titled(f"{force}: {part.title.lower()}") for part in (*income, *costs) if part.value),
        points,
    )
    # Not at the signing, so that voiding a contract has nothing of the market's to put back.
    approvals.lapse(op, force)
    for watcher in DEPARTURE_WATCHERS:
        watcher(op, force)
    return net


class ContractEngagement:
    def terms(self, battle: Battle) -> Terms:
        """A battle starts only once the lists and clauses are revealed."""
        fought = Envelope.objects.filter(contract__battle=battle).exclude(party__side="")
        envelopes = list(fought.select_related("contract", "party__force").order_by("party__side"))
        contract, goals, extras = envelopes[0].contract, [], []
        for envelope, enemy in zip(envelopes, reversed(envelopes), strict=True):
            party, brief = envelope.party, BRIEFS[Mission(contract.mission)]
            reward = f"Full pay: {contract.pay_of(party.side):,} C-bills"
            goals.append(Goal(f"{party} succeeded", getattr(brief, party.side), reward, party.side == Side.DEFENDER))
            extras.append(Extra(f"award-{party.side}", f"Bonus for {party}, in C-bills", award=True))
            if salvage_percent(contract, party.side, envelope.clauses) == 100:
                holder = Holder.ENEMY if party.side == Side.DEFENDER else Holder.US
                prizes = (unit for unit in enemy.units if unit["id"] and unit["kind"] not in TROOPS)
                extras += [
                    Extra(
                        f"keep-{u['id']}",
                        f"{party} keeps {u['name']} ({u['crew']}) in place of its cash",
                        holder=holder,
                    )
                    for u in prizes
                ]
        return Terms(Limits(100, 0), goals, template="", extras=extras, page=contract.path)

    def settle(self, op: Operation, battle: Battle, report: Report, combatants: list[Combatant]) -> str:
        (contract,) = op.rows(Contract, battle=battle)
        op.cache.read_ahead(
            wanted(Party, contract=contract),
            wanted(Envelope, contract=contract),
            wanted(Standing, force=battle.sides),
            wanted(Approval, force=battle.sides, status=Approval.Status.WAITING),
        )
        nets = {party: _settle_side(op, contract, party, report, combatants) for party in sides_of(op, contract)}
        op.save(contract, stage=Contract.Stage.SETTLED)
        results = [f"{op.get(Force, party.force_id)} {signed(net.whole)}" for party, net in nets.items()]
        op.outcome.headline = f"{', '.join(results)} C-bills"
        if not op.previewing:
            # The secret hexes open with it.
            op.reveal(f"{contract} is settled.", contract.path)
        return f"{contract} is settled: {op.outcome.headline}"
