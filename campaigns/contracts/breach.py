"""What the report asks about how the battle ended, and whether a side has broken its contract."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from uuid import UUID

from campaigns.battles.aftermath import Combatant
from campaigns.battles.engagement import Extra
from campaigns.battles.report import Holder, Report
from campaigns.contracts.models import Contract, Envelope, Party
from campaigns.contracts.steps import name, sides_of
from campaigns.core.operation import Operation
from rules.fortune.contracts import Side
from rules.fortune.leaving import Casualty, breaks_contract, tons_short
from rules.refusal import Refusal
from rules.units import Damage, Kind, worst

ENDING = "ending"
ENDINGS = ("Time ran out", "A side gave up the field before that")
LEFT_EARLY = 1


class Ruling(IntEnum):
    """A GM's answer, by its place in the report's choices."""

    BY_THE_REPORT = 0
    KEPT = 1
    BROKEN = 2


def _ruling_field(party: Party) -> str:
    return f"award-breach-{party.side}"


def _stripped_field(unit_id: object) -> str:
    return f"{unit_id}-stripped"


def questions(contract: Contract, envelopes: Sequence[Envelope]) -> Iterator[Extra]:
    """With no turn limit, whoever does not hold the field has given it up, so that needs no question."""
    if contract.turns:
        cost = "A side that leaves early, with its objectives unmet and few losses, breaks its contract."
        yield Extra(ENDING, "How did the battle end?", choices=ENDINGS, prompted=True, help_text=cost)
    hint = "Two of its head, legs and front torsos have none left. Heavy damage counts without this."
    for unit in (unit for each in envelopes for unit in each.units if unit["id"] and unit["kind"] == Kind.MECH):
        yield Extra(_stripped_field(unit["id"]), "Lost enough armor for Forced Withdrawal", help_text=hint)
    for party in (envelope.party for envelope in envelopes):
        label = f"GM's ruling: did {party} break its contract?"
        yield Extra(_ruling_field(party), label, choices=("As the report shows", "No", "Yes"), gm_only=True)


def _casualty(each: Combatant, report: Report) -> Casualty:
    unit, field = each.unit, _stripped_field(each.unit.pk)
    stripped = bool(report.extras.get(field))
    if stripped and each.row.damage == Damage.NONE:
        raise Refusal(f"{unit} lost armor, so give it minor damage at least.", field=field)
    after = worst(Damage(unit.damage), Damage.NONE if unit.active else Damage.DESTROYED)
    return Casualty(str(unit), unit.spec.tons, Damage(each.damage_before), after, stripped)


def _judge(op: Operation, contract: Contract, party: Party, report: Report, own: list[Combatant]) -> bool:
    rules, company, defends = contract.rules_in(op.campaign), name(op, party), party.side == Side.DEFENDER
    units, success = [_casualty(each, report) for each in own], int(defends) in report.met
    off_the_field = report.holder_for(opponent=defends) != Holder.US
    unexcused = breaks_contract(rules, units, success=success, left_early=off_the_field)
    broken = unexcused and (not contract.turns or report.extras.get(ENDING) == LEFT_EARLY)
    ruling = report.extras.get(_ruling_field(party), Ruling.BY_THE_REPORT)
    if unexcused and ruling == Ruling.BY_THE_REPORT and ENDING in report.left_blank:
        raise Refusal(f"Say how the battle ended. It decides whether {company} has broken its contract.", field=ENDING)
    if ruling == (Ruling.KEPT if broken else Ruling.BROKEN):
        if op.member.is_gm and not op.previewing:
            with op.overridable():
                raise Refusal(f"By the report, {company} {'broke' if broken else 'kept'} its contract.")
        broken = not broken
        op.note(f"A GM rules that {company} {'broke' if broken else 'kept'} its contract.")
    elif broken:
        op.show(tons_short(rules, units).titled(f"{company}: losses short of an excuse to leave"))
        op.note(f"{company} gave up the field early, with its objectives unmet and too few losses to excuse that.")
    elif unexcused:
        op.note(f"{company} is paid only if time ran out. If it left the field before that, say how the battle ended.")
    if broken:
        op.note(f"{company} has broken its contract: it earns nothing, and no time passes for its repairs and wounds.")
    return broken


def breakers(op: Operation, contract: Contract, report: Report, combatants: list[Combatant]) -> list[UUID]:
    """Marks the companies that have broken the contract, and gives their ids."""
    sides = sides_of(op, contract)
    for party in sides:
        own = [each for each in combatants if each.unit.force_id == party.force_id]
        op.save(party, broken=_judge(op, contract, party, report, own))
    return [party.force_id for party in sides if party.broken]
