"""A track between two forces, as its battle sees it. The buyer's goals come first, and then the challenger's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaigns.battles.aftermath import KEPT_STATE, Combatant
from campaigns.battles.engagement import Goal, Limits, Salvage, Terms
from campaigns.battles.joint import attribute
from campaigns.battles.models import Battle
from campaigns.battles.report import Holder, Report
from campaigns.core.errors import Conflict
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from campaigns.core.rights import new_owner
from campaigns.roster.models import Unit
from campaigns.roster.steps import acquire
from campaigns.tracks.correction import correct_payout
from campaigns.tracks.models import Purchase
from campaigns.tracks.payout import goals_of, pay_out, salvage_of, score_in_words
from campaigns.tracks.table import TrackTableRules
from campaigns.tracks.versus.models import ENGAGEMENT


def _both(battle: Battle, purchases: Sequence[Purchase]) -> list[Purchase]:
    if len(purchases) != 2:
        raise Conflict(f"The fight between two forces at {battle} has been undone.")
    return sorted(purchases, key=lambda each: each.challenger)


def _goals(purchases: Sequence[Purchase]) -> Iterator[Goal]:
    listed = [pair for each in purchases for pair in zip(goals_of(each), each.scenario.objectives, strict=True)]
    for goal, objective in listed:
        twins = (
            at for at, (other, same) in enumerate(listed) if same == objective and other.opponents != goal.opponents
        )
        yield replace(goal, excludes=next(twins, None) if objective.exclusive else None)


def _salvage(buyer: Purchase, challenger: Purchase) -> Salvage:
    first, second, offset = salvage_of(buyer), salvage_of(challenger), len(buyer.scenario.objectives)
    return Salvage(first.allowed or second.allowed, (*first.needs, *(place + offset for place in second.needs)))


def _achieved(purchases: Sequence[Purchase], purchase: Purchase, report: Report) -> dict[int, int]:
    """By the places of that force's own objectives."""
    offset = len(purchases[0].scenario.objectives) * purchase.challenger
    own = range(len(purchase.scenario.objectives))
    return {place - offset: times for place, times in report.achieved.items() if place - offset in own}


def _holds(purchase: Purchase, report: Report) -> bool:
    return report.holder_for(opponent=purchase.challenger) == Holder.US


def _take_on_rate(op: Operation, force: Force, rate_of: Force) -> None:
    """As with any unit that changes hands, so that two forces' rates make no money (ruling 69)."""
    if rate_of.best_rate > force.best_rate:
        op.save(force, best_rate=rate_of.best_rate)
        op.note(f"With the salvage, {force} takes on the highest rate: {force.best_rate.normalize():f} SP for a WP.")


def _take_salvage(op: Operation, battle: Battle, force: Force, combatants: list[Combatant]) -> None:
    for unit in (each.unit for each in combatants):
        if unit.force_id != force.pk and unit.status == Unit.Status.LOST and not unit.troops:
            state = {name: getattr(unit, name) for name in KEPT_STATE}
            acquire(op, force, unit.figures(), origin=f"Salvaged at {battle}", owner=new_owner(op, force), **state)
            op.note(f"{force} salvages {unit}, as it stands.")
            _take_on_rate(op, force, op.get(Force, unit.force_id))


class VersusEngagement:
    def terms(self, battle: Battle) -> Terms:
        buyer, challenger = purchases = _both(battle, list(Purchase.objects.filter(battle=battle)))
        played = buyer.scenario
        return Terms(
            Limits(played.share_percent, 0, mapsheets=played.mapsheets),
            [*_goals(purchases)],
            "tracks/versus/_briefing.html",
            {"track": buyer.as_bought, "purchase": buyer, "purchases": purchases},
            salvage=_salvage(buyer, challenger),
            goals_by_side=True,
            gm_confirms=True,
            deploying="tracks/versus/_deploying.html",
        )

    def settle(self, op: Operation, battle: Battle, report: Report, combatants: list[Combatant]) -> str:
        purchases, headlines, scores = _both(battle, op.rows(Purchase, battle=battle)), [], []
        for purchase in purchases:
            force, shown = op.get(Force, purchase.force_id), len(op.outcome.workings)
            achieved, holds = _achieved(purchases, purchase, report), _holds(purchase, report)
            salvage = salvage_of(purchase)
            pay_out(op, purchase, achieved, held=holds)
            headlines.append(attribute(op, force, since=shown))
            scores.append(f"{force}, {score_in_words(purchase, achieved)}")
            if holds and salvage.allowed and (not salvage.needs or achieved.keys() & salvage.needs):
                _take_salvage(op, battle, force, combatants)
        op.outcome.headline = ", ".join(headlines)
        return f"Two forces fought {battle}: {'; '.join(scores)}"

    def correct(self, op: Operation, battle: Battle, old: Operation, new: Operation) -> None:
        before, after = (Report.from_json(each.get(Battle, battle.pk).report) for each in (old, new))
        purchases, headlines = _both(battle, op.rows(Purchase, battle=battle)), []
        for purchase in purchases:
            force, shown, op.outcome.headline = op.get(Force, purchase.force_id), len(op.outcome.workings), ""
            had, due = (_achieved(purchases, purchase, report) for report in (before, after))
            correct_payout(op, purchase, had, due, held=_holds(purchase, after))
            headlines.append(attribute(op, force, since=shown))
            _take_on_rate(op, force, new.get(Force, force.pk))
        op.outcome.headline = ", ".join(filter(None, headlines))


class VersusTableRules(TrackTableRules):
    engagement = ENGAGEMENT
