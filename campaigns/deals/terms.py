"""Who may deal with whom, and how the money moves (ruling 69)."""

from campaigns.battles.models import Battle
from campaigns.contracts.models import Party
from campaigns.core.models import Category, Currency, Force
from campaigns.core.operation import Operation
from campaigns.roster.purse import repay
from campaigns.strategic.models import StrategicGame
from rules.refusal import Refusal
from rules.working import Worked


def _quarrel(one: Force, other: Force) -> object | None:
    """The open battle, contract or strategic game in which they face each other."""
    pair = (one.pk, other.pk)
    held = Party.objects.filter(open=True)
    party = held.filter(force=one, contract__in=held.filter(force=other).values("contract")).first()
    return (
        (party and party.contract)
        or Battle.objects.filter(force__in=pair, opponent__in=pair, status__in=Battle.OPEN).first()
        or StrategicGame.objects.filter(first__in=pair, second__in=pair, over=False, void=False).first()
    )


def may_deal(force: Force) -> bool:
    return force.active and not force.raised


def require_partners(one: Force, other: Force) -> None:
    if one == other:
        raise Refusal("Choose another force.", field="to")
    for force in (one, other):
        if not may_deal(force):
            raise Refusal(f"Only the campaign's accepted forces make deals, and {force} is not one.")
    if quarrel := _quarrel(one, other):
        raise Refusal(f"{one} and {other} face each other in {quarrel}. A deal must wait until that is over.")


def hand_over(op: Operation, payer: Force, payee: Force, amount: int, what: str) -> None:
    """In the warchest's currency, since SP are worth more to one force than to another."""
    purse, unit = Currency(op.rules.economy.warchest_currency), op.campaign.owed_in
    if not amount:
        return
    if payer.debt:
        raise Refusal(f"{payer} owes {payer.debt:,} {unit}, and can pay nobody else until that is repaid.")
    if amount > (held := getattr(payer, purse)):
        convert = " It can convert its SP first." if op.rules.economy.converts and payer.sp else ""
        raise Refusal(f"That takes {amount:,} {unit}, and {payer} has {held:,}.{convert}", field="amount")
    op.show(Worked(f"{payer} pays {payee}", unit).plus(what, amount))
    op.outcome.headline = f"{amount:,} {unit} to {payee}"
    op.post(payer, purse, -amount, Category.DEAL, f"To {payee}: {what}")
    op.post(payee, purse, amount, Category.DEAL, f"From {payer}: {what}")
    if payee.debt:
        repay(op, payee)
