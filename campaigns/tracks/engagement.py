"""A track, as its battle sees it."""

from campaigns.battles.aftermath import Combatant
from campaigns.battles.engagement import Goal, Limits, Terms
from campaigns.battles.foes import OtherSides
from campaigns.battles.models import Battle
from campaigns.battles.report import Report
from campaigns.core.errors import Conflict
from campaigns.core.models import Category, Currency, Force
from campaigns.core.operation import Operation
from campaigns.tracks.correction import correct_earnings
from campaigns.tracks.joint.reports import agree_on_the_result
from campaigns.tracks.models import Purchase
from rules.chaos.tracks import after_earning
from rules.working import signed


class TrackEngagement:
    def terms(self, battle: Battle) -> Terms:
        if not (purchase := Purchase.objects.filter(battle=battle).first()):
            raise Conflict(f"The purchase of {battle} has been undone.")
        track, cut = purchase.as_bought, f", of which a refit pays {purchase.refit_share}" if purchase.refit else ""
        cut += f", {purchase.reward_share}% yours" * (purchase.reward_share != 100)
        return Terms(
            Limits(track.share_percent, track.opposing_percent, track.allied_percent),
            [Goal(goal["name"], goal["text"], f"{goal['reward']:,} WP{cut}") for goal in track.objectives],
            "tracks/_bought.html",
            {"track": track, "purchase": purchase},
            others=OtherSides(
                track.opposing_faction,
                track.opposing_quality,
                track.opposing_rating,
                track.allied_faction,
                tuple(track.extras),
            ),
        )

    def settle(self, op: Operation, battle: Battle, report: Report, combatants: list[Combatant]) -> str:
        if not (bought := op.rows(Purchase, battle=battle)):
            raise Conflict(f"The purchase of {battle} has been undone.")
        force, purchase = op.get(Force, battle.force_id), bought[0]
        agree_on_the_result(op, battle, report, [goal["name"] for goal in purchase.terms["objectives"]])
        earned = op.ruled("proceeds", purchase.earnings(report.met))
        op.show(earned)
        after = after_earning(earned.whole, wp=force.wp, debt=force.debt)
        repaid, borrowed = max(0, force.debt - after.debt), max(0, after.debt - force.debt)
        op.post(force, Currency.WP, earned.whole + borrowed, Category.EARNINGS, f"Earnings from {battle}")
        op.post(force, Currency.DEBT, borrowed, Category.DEBT, f"Charges left unpaid at {battle}")
        op.post(force, Currency.WP, -repaid, Category.DEBT, "Repaid Warchest Debt")
        op.post(force, Currency.DEBT, -repaid, Category.DEBT, "Repaid Warchest Debt")
        if repaid:
            op.note(f"{repaid:,} WP of the earnings repay debt first.")
        if force.debt:
            op.note(f"{force.debt:,} WP are still owed, so the force must sell until they are repaid.")
        op.save(force, realm=purchase.terms["realm"], sale_halted=False, contracted=False)
        op.save(purchase, open=False, earned=earned.whole)
        op.outcome.headline = f"{signed(earned.whole)} WP" + (f", owing {force.debt:,}" if force.debt else "")
        return f"{force} fought {battle}: {len(report.met)} of {len(purchase.terms['objectives'])} objectives met"

    def correct(self, op: Operation, battle: Battle, old: Operation, new: Operation) -> None:
        correct_earnings(op, battle, old, new)
