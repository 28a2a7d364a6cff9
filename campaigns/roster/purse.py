"""Paying, converting and repaying, at the rate that the roster sets."""

from collections.abc import Iterable
from fractions import Fraction
from uuid import UUID

from campaigns.core.action import action
from campaigns.core.models import Category, Currency, Force
from campaigns.core.operation import Operation
from campaigns.core.rights import between_battles
from campaigns.roster.models import Unit
from campaigns.roster.steps import decimal, units_of
from rules.chaos import money
from rules.chaos.money import Conversion, Money, Rates
from rules.chaos.rating import force_rating
from rules.names import listed, name_of
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.units import Formation
from rules.working import Worked


def rates_for(rules: Ruleset, force: Force, units: Iterable[Unit]) -> Rates:
    rating = force_rating(rules, (unit.spec for unit in units), Formation(force.formation))
    return Rates(rating.rate.value, Fraction(force.best_rate))


def rates_of(op: Operation, force: Force) -> Rates:
    return rates_for(op.rules, force, units_of(op, force))


def exchange(op: Operation, force: Force, conversion: Conversion, *, member_id: UUID | None = None) -> None:
    if conversion.source == Money.WP:
        op.save(force, best_rate=decimal(rates_of(op, force).back))
    label = f"Converted {conversion.received.title}"
    op.post(force, conversion.source, -conversion.taken, Category.CONVERSION, label, member_id=member_id)
    op.post(force, conversion.target, conversion.received.whole, Category.CONVERSION, label, member_id=member_id)
    op.show(conversion.received)


def raise_wp(op: Operation, force: Force, wanted: int) -> None:
    """Convert SP, and then C-bills, into as much of `wanted` as they give."""
    for conversion in money.raise_wp(op.rules, wanted, sp=force.sp, cbills=force.cbills, rates=rates_of(op, force)):
        exchange(op, force, conversion)


def repay(op: Operation, force: Force) -> None:
    """Whatever is in the warchest goes to the debt."""
    purse = Currency(op.rules.economy.warchest_currency)
    if amount := min(getattr(force, purse), force.debt):
        label = f"Repaid {op.rules.economy.debt_name}"
        op.post(force, purse, -amount, Category.DEBT, label)
        op.post(force, Currency.DEBT, -amount, Category.DEBT, label)
        left = f"{force.debt:,} {purse.label} are still owed" if force.debt else "nothing more is owed"
        op.note(f"{amount:,} {purse.label} go to the debt, and {left}.")
    if not force.debt:
        op.save(force, sale_halted=False)


def sweep(op: Operation, force: Force) -> None:
    """Proceeds go to the debt, converted as far as it needs."""
    if force.debt and op.rules.economy.converts:
        raise_wp(op, force, force.debt - force.wp)
    repay(op, force)


def currency_of(op: Operation) -> Currency:
    return Currency(op.rules.economy.price_currency)


def require_solvent(op: Operation, force: Force) -> Force:
    if force.debt:
        allowed = op.rules.economy.allowed_in_debt
        with op.overridable():
            raise Refusal(
                f"{force} owes {force.debt:,} {op.campaign.owed_in}. Until that is repaid, it may only {allowed}."
            )
    return force


def may_spend(op: Operation, force: Force | UUID) -> Force:
    return require_solvent(op, between_battles(op, force))


def cover(op: Operation, force: Force, sp: int) -> None:
    """See that the force holds this much of the campaign's money; in SP, by converting C-bills and then WP."""
    require_solvent(op, force)
    if sp <= getattr(force, currency_of(op)):
        return
    if not op.rules.economy.converts:
        raise Refusal(f"That costs {sp:,} C-bills, and {force} has {force.cbills:,}. Sell something, or choose less.")
    conversions = money.raise_sp(op.rules, sp - force.sp, wp=force.wp, cbills=force.cbills, rates=rates_of(op, force))
    if (most := force.sp + sum(each.received.whole for each in conversions)) < sp:
        held = f"{force.wp:,} WP and {force.cbills:,} C-bills" if force.cbills else f"{force.wp:,} WP"
        raise Refusal(
            f"That costs {sp:,} SP, and {force} can raise only {most:,}, even with all its {held}. "
            "Sell something, or choose less."
        )
    taken = listed(f"{each.taken:,} {name_of(each.source)}" for each in conversions)
    op.note(f"The force is {sp - force.sp:,} SP short, so {taken} are converted first.")
    for conversion in conversions:
        exchange(op, force, conversion)


def pay(
    op: Operation, force: Force, bill: Worked, category: Category, label: str, *, member_id: UUID | None = None
) -> str:
    """Pay before changing the roster, whose rate may move with it. Gives what was paid, such as "450 SP"."""
    bill = op.ruled("price", op.rules.economy.charged(bill))
    op.show(bill)
    cover(op, force, bill.whole)
    op.post(force, currency_of(op), -bill.whole, category, label, member_id=member_id)
    return f"{bill.whole:,} {bill.unit}"


@action("force.convert")
def convert(op: Operation, *, force: Force, amount: int, source: str, target: str) -> None:
    between_battles(op, force)
    if not op.rules.economy.converts:
        raise Refusal("This campaign keeps its books in C-bills alone, so there is nothing to convert.")
    rates = rates_of(op, force)
    conversion = money.convert(op.rules, amount, Money(source), Money(target), rates)
    held, received = getattr(force, source), conversion.received.whole
    if amount > held:
        raise Refusal(f"{force} has only {held:,} {name_of(source)}.", field="amount")
    if not received:
        least = money.needed_for(op.rules, 1, Money(source), Money(target), rates)
        raise Refusal(f"That would give nothing. Convert at least {least:,} {name_of(source)}.", field="amount")
    if force.debt and target == Money.CBILLS:
        raise Refusal(f"{force} owes {force.debt:,} WP, so it may convert only toward WP.", field="target")
    exchange(op, force, conversion)
    repay(op, force)
    op.record(
        f"{force} converted {conversion.taken:,} {name_of(source)} to {received:,} {name_of(target)}",
        page=force.path,
        taken=conversion.taken,
        received=received,
        **{purse: getattr(force, purse) for purse in ("wp", "sp", "cbills", "debt")},
    )
