"""One force's purchase in its battle: what it fights for, and what it is paid."""

from collections.abc import Collection, Mapping

from campaigns.battles.engagement import Goal, Salvage, Tally
from campaigns.battles.models import Battle
from campaigns.core.models import Category, Currency, Force
from campaigns.core.operation import Operation
from campaigns.tracks.models import Purchase, Track
from rules.chaos.objectives import TrackObjective
from rules.chaos.tracks import after_earning
from rules.working import Worked, signed


def _goal(purchase: Purchase, objective: TrackObjective) -> Goal:
    cut = f", of which a refit pays {purchase.refit_share}" if purchase.refit and not objective.penalty else ""
    cut += f", {purchase.reward_share}% yours" * (purchase.reward_share != 100)
    return Goal(
        objective.name,
        objective.text or (objective.tally and f"For {objective.tally}."),
        objective.pay + cut,
        opponents=purchase.challenger,
        counted=objective.counted,
        most=objective.most,
        tally=Tally(objective.counts, objective.kinds, objective.crippled) if objective.counts else None,
        group=objective.group.casefold(),
        penalty=objective.penalty,
        pays=objective.reward > 0,
    )


def goals_of(purchase: Purchase) -> list[Goal]:
    """In the order of `purchase.scenario.objectives`."""
    return [_goal(purchase, objective) for objective in purchase.scenario.objectives]


def salvage_of(purchase: Purchase) -> Salvage:
    """A force that does not have the objective which salvage asks for takes none."""
    scenario = purchase.scenario
    return Salvage(scenario.salvage == "holder" or bool(scenario.salvage_needs), scenario.salvage_needs)


def close_routes(op: Operation, purchase: Purchase, met: Collection[int], *, held: bool) -> None:
    """Stores which next tracks the result rules out, so that a later edit of the track changes no force's way."""
    track = op.cache.any(Track, purchase.track_id)
    op.save(purchase, closed=track.closed_by(purchase.scenario.objectives, met, held=held))


def pay_out(op: Operation, purchase: Purchase, achieved: Mapping[int, int], *, held: bool) -> Worked:
    """`achieved` maps the places of the force's own objectives to their times. `held` says that it holds the field."""
    force, battle = op.get(Force, purchase.force_id), op.get(Battle, purchase.battle_id)
    earned = op.ruled("proceeds", purchase.earnings(achieved))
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
    close_routes(op, purchase, achieved, held=held)
    op.outcome.headline = f"{signed(earned.whole)} WP" + (f", owing {force.debt:,}" if force.debt else "")
    return earned


def score_in_words(purchase: Purchase, met: Collection[int]) -> str:
    """Such as “2 of 3 objectives met”. A group is one objective, and a penalty is none."""
    aims = {at: each.group.casefold() or at for at, each in enumerate(purchase.scenario.objectives) if not each.penalty}
    words = f"{len({aims[at] for at in met if at in aims})} of {len(set(aims.values()))} objectives met"
    penalties = sum(at not in aims for at in met)
    return words + {0: "", 1: ", with a penalty"}.get(penalties, f", with {penalties} penalties")
