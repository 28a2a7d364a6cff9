"""What a corrected report changes in a track's earnings."""

from campaigns.battles.models import Battle
from campaigns.core.models import Category, Currency, Force
from campaigns.core.operation import Operation
from campaigns.roster.purse import repay
from campaigns.tracks.models import Purchase
from rules.working import signed


def correct_earnings(op: Operation, battle: Battle, old: Operation, new: Operation) -> None:
    force, purchase = op.get(Force, battle.force_id), op.rows(Purchase, battle=battle)[0]
    had, due = (purchase.earnings(each.get(Battle, battle.pk).report["met"]) for each in (old, new))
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
