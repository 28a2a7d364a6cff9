"""A contract, as its battle sees it: the report's questions, and each side's statement."""

from collections.abc import Iterable, Iterator
from itertools import product
from uuid import UUID

from campaigns.battles.aftermath import Combatant
from campaigns.battles.engagement import Extra, Goal, Limits, Terms, depart
from campaigns.battles.models import Battle
from campaigns.battles.report import Holder, Report
from campaigns.contracts import breach
from campaigns.contracts.correction import correct_statements
from campaigns.contracts.costs import owe, standing_costs, value_of
from campaigns.contracts.lists import tons_of
from campaigns.contracts.models import Contract, Envelope, Party
from campaigns.contracts.steps import contract_of, envelope_of, roster_in, sides_of, standing_with
from campaigns.core import approvals
from campaigns.core.errors import Conflict
from campaigns.core.models import Category, Currency, Force
from campaigns.core.operation import Operation
from campaigns.core.rights import new_owner
from campaigns.roster.models import Unit
from campaigns.roster.pricing import mending_bill
from campaigns.roster.purse import sweep
from campaigns.roster.steps import acquire
from rules import factions
from rules.fortune import settlement
from rules.fortune.briefs import BRIEFS
from rules.fortune.clauses import compensation_bought
from rules.fortune.contracts import Mission, Side
from rules.refusal import Refusal
from rules.ruleset import Ruleset, ruleset_under
from rules.units import TROOPS
from rules.working import Worked, signed, total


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
            state = {name: getattr(unit, name) for name in ("damage", "damaged_items", "spent_ammo", "quirk", "marks")}
            acquire(op, force, unit.figures(), origin=f"Salvaged from {contract}", owner=new_owner(op, force), **state)
            op.note(f"{force} keeps {unit}, in place of its cash.")
        elif left:
            worth = value_of(op.rules, unit) - op.rules.economy.to_cbills(mending_bill(op.rules, unit))
            items.append((f"{unit}, {unit.damage if unit.damage != 'none' else 'undamaged'}", max(worth, 0)))
    return items


def _losses(op: Operation, own: list[Combatant]) -> list[settlement.Item]:
    losses = []
    for each in own:
        if not each.unit.active:
            losses.append((f"{each.unit}, lost", value_of(op.rules, each.unit)))
        elif (added := mending_bill(op.rules, each.unit) - each.bill_before) > 0:
            losses.append((f"Repairs to {each.unit}", op.rules.economy.to_cbills(added)))
    return losses


def _pay(op: Operation, contract: Contract, force: Force, income: list[Worked], costs: list[Worked]) -> None:
    for part in income:
        op.post(force, Currency.CBILLS, part.whole, Category.EARNINGS, f"{part.title} from {contract}")
    unpaid = 0
    for part in costs:
        paid = min(part.whole, force.cbills)
        op.post(force, Currency.CBILLS, -paid, Category.CONTRACT, f"{part.title} for {contract}")
        unpaid += part.whole - paid
    owe(op, force, unpaid, f"Costs of {contract} beyond the C-bills on hand")
    op.save(force, sale_halted=False, contracted="tracks" in op.campaign.playing)
    sweep(op, force)
    if force.debt:
        op.note(f"{force} owes {force.debt:,} {op.campaign.owed_in}, and must sell until that is repaid.")


def _settle_side(
    op: Operation, contract: Contract, party: Party, report: Report, combatants: list[Combatant]
) -> Worked:
    force, envelope, rules = op.get(Force, party.force_id), envelope_of(op, party), contract.rules_in(op.campaign)
    defends, clauses = party.side == Side.DEFENDER, envelope.clauses
    success = int(defends) in report.met and not party.broken
    holds = report.holder_for(opponent=defends) == Holder.US
    own, lent = tons_of(envelope.units, own=True), tons_of(envelope.units, own=False)
    enemies = [each for each in combatants if each.unit.force_id != force.pk]
    kept = next((key for each in enemies if report.extras.get(key := f"keep-{each.unit.pk}")), None)
    if kept and party.broken:
        raise Refusal(f"{force} has broken its contract, so it keeps no salvage.", field=kept)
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
        salvage_percent=contract.salvage_percent(party.side, clauses),
        salvage=_salvage(op, contract, force, enemies, report, holds=holds),
        loss_percent=compensation_bought(rules, clauses),
        losses=_losses(op, [each for each in combatants if each.unit.force_id == force.pk]),
        paid_transport="paid_transport" in clauses,
        broken=party.broken,
        bonuses=[key for key in settlement.BONUSES if report.extras.get(_bonus_field(key, party.side))],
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
        rules,
        employer.points,
        size=contract.size,
        attacker=not defends,
        success=success,
        bonus=bonus,
        broken=party.broken,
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
    depart(op, force)
    return net


def _bonus_field(key: str, side: str) -> str:
    """A game is played at the club by both sides or by neither."""
    return key if key == "club" else f"{key}-{side}"


def _bonus_questions(rules: Ruleset, parties: list[Party]) -> Iterable[Extra]:
    ticks = {}
    for key, party in product(settlement.bonuses_offered(rules), parties):
        field = _bonus_field(key, party.side)
        whom = "each side" if field == key else party
        label = f"{settlement.BONUSES[key]}: {rules[f'contract_bonus.{key}']} C-bills for {whom}"
        ticks[field] = Extra(field, label)
    return ticks.values()


def _salvage_questions(contract: Contract, envelope: Envelope, enemy: Envelope) -> Iterator[Extra]:
    party = envelope.party
    if contract.salvage_percent(party.side, envelope.clauses) == 100:
        holder = Holder.ENEMY if party.side == Side.DEFENDER else Holder.US
        for unit in (unit for unit in enemy.units if unit["id"] and unit["kind"] not in TROOPS):
            label = f"{party} keeps {unit['name']} ({unit['crew']}) in place of its cash"
            yield Extra(f"keep-{unit['id']}", label, holder=holder)


def _forfeits(op: Operation, battle: Battle, report: Report, combatants: list[Combatant]) -> list[UUID]:
    return breach.breakers(op, contract_of(op, battle), report, combatants)


class ContractEngagement:
    def terms(self, battle: Battle) -> Terms:
        """A battle starts only once the lists and clauses are revealed."""
        fought = Envelope.objects.filter(contract__battle=battle).exclude(party__side="")
        if not (envelopes := list(fought.select_related("contract", "party__force").order_by("party__side"))):
            raise Conflict(f"The signing of {battle} was undone meanwhile, so it has no battle.")
        contract, goals = envelopes[0].contract, []
        extras = list(breach.questions(contract, envelopes)) if contract.breakable else []
        extras += _bonus_questions(ruleset_under(contract.house_rules), [each.party for each in envelopes])
        for envelope, enemy in zip(envelopes, reversed(envelopes), strict=True):
            party, brief = envelope.party, BRIEFS[Mission(contract.mission)]
            reward = f"Full pay: {contract.pay_of(party.side):,} C-bills"
            goals.append(Goal(f"{party} succeeded", getattr(brief, party.side), reward, party.side == Side.DEFENDER))
            extras.append(Extra(f"award-{party.side}", f"Bonus for {party}, in C-bills", award=True))
            extras += _salvage_questions(contract, envelope, enemy)
        forfeits = _forfeits if contract.breakable else None
        return Terms(Limits(100, 0), goals, template="", extras=extras, page=contract.path, forfeits=forfeits)

    def settle(self, op: Operation, battle: Battle, report: Report, combatants: list[Combatant]) -> str:
        contract = contract_of(op, battle)
        nets = {party: _settle_side(op, contract, party, report, combatants) for party in sides_of(op, contract)}
        op.save(contract, stage=Contract.Stage.SETTLED)
        results = [f"{op.get(Force, party.force_id)} {signed(net.whole)}" for party, net in nets.items()]
        op.outcome.headline = f"{', '.join(results)} C-bills"
        if not op.previewing:
            # The secret hexes open with it.
            op.reveal(f"{contract} is settled.", contract.path)
        return f"{contract} is settled: {op.outcome.headline}"

    def correct(self, op: Operation, battle: Battle, old: Operation, new: Operation) -> None:
        correct_statements(op, battle, old, new)
