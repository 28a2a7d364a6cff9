"""What a corrected report changes in each side's statement."""

from campaigns.battles.models import Battle
from campaigns.contracts.costs import owe
from campaigns.contracts.models import Contract, Party
from campaigns.contracts.steps import contract_of, sides_of, standing_with
from campaigns.core.models import Category, Currency, Force
from campaigns.core.operation import Operation
from campaigns.roster.purse import sweep
from rules.names import lower_first
from rules.working import Worked, signed


def _change(had: Worked, due: Worked) -> Worked:
    return due.plus("Less what the report gave", -had.value)


def _pay(op: Operation, contract: Contract, force: Force, had: Worked, due: Worked) -> None:
    """`had` and `due` are the two nets, with a step for each kind of income and cost. Gains are paid first."""
    steps = [(old.label, old.amount or 0, new.amount or 0) for old, new in zip(had.steps, due.steps, strict=True)]
    unpaid = 0
    for title, old, new in sorted(steps, key=lambda step: step[1] - step[2]):
        amount = max(int(new - old), -force.cbills)
        unpaid += amount - int(new - old)
        category = Category.CONTRACT if min(old, new) < 0 else Category.EARNINGS
        op.post(force, Currency.CBILLS, amount, category, f"{title} of {contract}, corrected")
    owe(op, force, unpaid, f"The correction of {contract}, beyond the C-bills on hand")
    sweep(op, force)
    if unpaid and force.debt:
        op.note(f"{force} owes {force.debt:,} {op.rules.economy.owed_in}, and must sell until that is repaid.")


def _restated(stored: Worked, had: Worked, due: Worked) -> Worked:
    """A statement that cannot be worked out again exactly, as after a move, keeps its steps and gains one."""
    if stored == had:
        return due
    return stored.plus("A GM's correction", due.value - had.value) if due.value != had.value else stored


def _correct_points(op: Operation, contract: Contract, party: Party, due: Worked) -> Worked:
    """The statement keeps what the standing really moved by, so that what the floor held back is never given again."""
    given, standing = party.worked[-2], standing_with(op, party, contract.employer_of(party.side))
    least = min(int(contract.rules_in(op.campaign)["faction_points.least"]), standing.points)
    gained = max(due.whole - given.whole, least - standing.points)
    op.save(standing, points=standing.points + gained)
    held_back = given.whole + gained - due.whole
    points = due.plus(f"They never fall below {least}", held_back) if held_back else due
    if gained:
        op.show(_change(given, points).titled(f"{op.get(Force, party.force_id)}: change in {lower_first(due.title)}"))
    return points


def _correct_side(op: Operation, contract: Contract, party: Party, old: Party, new: Party) -> int:
    force = op.get(Force, party.force_id)
    (had_net, *had_parts, had_points, _), (due_net, *due_parts, due_points, _) = old.worked, new.worked
    for had, due in zip([had_net, *had_parts], [due_net, *due_parts], strict=True):
        if had.value != due.value:
            op.show(_change(had, due).titled(f"{force}: change in {lower_first(due.title)}"))
    if had_net != due_net:
        _pay(op, contract, force, had_net, due_net)
    if new.broken != old.broken:
        op.note(f"{force} {'has broken' if new.broken else 'has kept'} its contract after all.", grave=new.broken)
    statement = [_restated(*parts).to_json() for parts in zip(party.worked, old.worked, new.worked, strict=True)]
    if had_points.whole != due_points.whole:
        statement[-2] = _correct_points(op, contract, party, due_points).to_json()
    op.save(party, success=new.success, broken=new.broken, statement=statement)
    return due_net.whole - had_net.whole


def correct_statements(op: Operation, battle: Battle, old: Operation, new: Operation) -> None:
    contract, changes = contract_of(op, battle), []
    for party in sides_of(op, contract):
        if change := _correct_side(op, contract, party, old.get(Party, party.pk), new.get(Party, party.pk)):
            changes.append(f"{op.get(Force, party.force_id)} {signed(change)}")
    if changes:
        op.outcome.headline = f"{', '.join(changes)} C-bills"
