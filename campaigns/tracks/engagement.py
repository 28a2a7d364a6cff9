"""A track, as its battle sees it."""

from campaigns.battles.aftermath import Combatant
from campaigns.battles.engagement import Limits, Terms
from campaigns.battles.foes import OtherSides
from campaigns.battles.models import Battle
from campaigns.battles.report import Holder, Report
from campaigns.core.errors import Conflict
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from campaigns.tracks.correction import correct_earnings
from campaigns.tracks.models import Purchase
from campaigns.tracks.payout import goals_of, pay_out, salvage_of, score_in_words


class TrackEngagement:
    def terms(self, battle: Battle) -> Terms:
        if not (purchase := Purchase.objects.filter(battle=battle).first()):
            raise Conflict(f"The purchase of {battle} has been undone.")
        track, played = purchase.as_bought, purchase.scenario
        return Terms(
            Limits(played.share_percent, played.opposing_percent, played.allied_percent, played.mapsheets),
            goals_of(purchase),
            "tracks/_bought.html",
            {"track": track, "purchase": purchase},
            others=OtherSides(
                track.opposing_faction,
                played.opposing_quality,
                track.opposing_rating,
                track.allied_faction,
                played.extras,
                played.allied_quality,
            ),
            salvage=salvage_of(purchase),
        )

    def settle(self, op: Operation, battle: Battle, report: Report, combatants: list[Combatant]) -> str:
        if not (bought := op.rows(Purchase, battle=battle)):
            raise Conflict(f"The purchase of {battle} has been undone.")
        force, purchase = op.get(Force, battle.force_id), bought[0]
        pay_out(op, purchase, report.achieved, held=report.holder == Holder.US)
        return f"{force} fought {battle}: {score_in_words(purchase, report.achieved)}"

    def correct(self, op: Operation, battle: Battle, old: Operation, new: Operation) -> None:
        correct_earnings(op, battle, old, new)
