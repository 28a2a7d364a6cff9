"""What a corrected report changes in a track's earnings."""

from collections.abc import Mapping

from campaigns.battles.models import Battle
from campaigns.battles.report import Holder, achieved_in
from campaigns.core.models import Category, Currency, Force
from campaigns.core.operation import Operation
from campaigns.roster.purse import repay
from campaigns.tracks.models import Purchase
from campaigns.tracks.payout import close_routes
from rules.working import signed


def correct_earnings(op: Operation, battle: Battle, old: Operation, new: Operation) -> None:
    before, after = (each.get(Battle, battle.pk).report for each in (old, new))
    purchase = op.rows(Purchase, battle=battle)[0]
    correct_payout(op, purchase, achieved_in(before), achieved_in(after), held=after["holder"] == Holder.US)


def correct_payout(
    op: Operation, purchase: Purchase, before: Mapping[int, int], after: Mapping[int, int], *, held: bool
) -> None:
    """`before` and `after` are what `pay_out` takes as `achieved`. `held` is as the corrected report has it."""
    force, battle = op.get(Force, purchase.force_id), op.get(Battle, purchase.battle_id)
    close_routes(op, purchase, after, held=held)
    had, due = purchase.earnings(before), purchase.earnings(after)
    if had.whole == due.whole:
        return
    change = due.plus("Less what the report earned", -had.whole).titled("Change in earnings")
    if purchase.earned != had.whole:
        op.note("A GM set this track's proceeds. They change by as much as the objectives do.")
    short = max(-change.whole - force.wp, 0)
    op.post(force, Currency.WP, change.whole + short, Category.EARNINGS, f"Corrected earnings from {battle}")
    op.post(force, Currency.DEBT, short, Category.DEBT, f"Earnings from {battle}, taken back and unpaid")
    if short:
        op.note(f"{force} lacks {short:,} of the WP that are taken back, and owes them.")
    repay(op, force)
    op.save(purchase, earned=(purchase.earned or 0) + change.whole)
    op.show(change)
    op.outcome.headline = f"{signed(change.whole)} WP"
