"""The small line under each force on the home page."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate
from typing import Any
from uuid import UUID

from django.db.models import QuerySet, Sum

from campaigns.core.models import Campaign, Currency, Line

POINTS = 40


@dataclass(frozen=True)
class Spark:
    """A line in a box 100 wide and 30 high."""

    points: str
    zero: str
    low: int
    high: int


def _spark(values: list[int]) -> Spark:
    low, high = min(0, *values), max(1, *values)

    def height(value: int) -> str:
        return f"{30 - 30 * (value - low) / (high - low):.1f}"

    points = " ".join(f"{100 * place / (len(values) - 1):.1f},{height(value)}" for place, value in enumerate(values))
    return Spark(points, height(0), min(values), max(values))


def _moves(campaign_id: UUID, chest: Currency) -> QuerySet[Line, Any]:
    lines = Line.objects.filter(
        campaign=campaign_id, currency__in=(chest, Currency.DEBT), entry__undone_by=None, entry__final=False
    )
    return lines.values_list("force", "entry__number", "currency").annotate(Sum("amount")).order_by()


def warchest_sparks(campaign: Campaign) -> dict[UUID, Spark]:
    """Each force's warchest less its debt, over its latest standing entries."""
    chest = Currency(campaign.rules.economy.warchest_currency)
    moves: dict[UUID, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for force, number, currency, amount in _moves(campaign.pk, chest):
        moves[force][number] += amount if currency == chest else -amount
    histories = {force: list(accumulate(steps[number] for number in sorted(steps))) for force, steps in moves.items()}
    return {force: _spark(values[-POINTS:]) for force, values in histories.items() if len(values) > 1}
