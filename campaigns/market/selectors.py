"""What a force has going on the market."""

from dataclasses import dataclass
from uuid import UUID

from campaigns.core.models import Approval, Campaign, Force
from campaigns.core.versions import kept
from campaigns.market.models import RollStock, Search
from campaigns.market.sales import SELL
from campaigns.market.searches import ROLL
from campaigns.roster.selectors import decline_reasons

PAST_ROLLS_SHOWN = 8
WHY_NOT_ROLLED: dict[str, str] = {
    Approval.Status.DECLINED: "Declined by a GM",
    Approval.Status.WITHDRAWN: "Withdrawn",
    Approval.Status.LAPSED: "Lapsed",
}


@dataclass(frozen=True)
class PastRoll:
    """`reason` is the GM's, for declining it."""

    sought: str
    rolled: int | None
    target: int
    ending: str
    reason: str


@dataclass(frozen=True)
class Dealings:
    rolls_in_hand: int
    # Each with its request, while that waits.
    live: list[tuple[Search, Approval | None]]
    # The latest, newest first.
    past: list[PastRoll]
    waiting_sales: list[Approval]


def _past_rolls(force: Force, requests: dict[UUID, Approval]) -> list[PastRoll]:
    """Only its request knows why a roll was never made."""
    over = Search.objects.filter(force=force).exclude(status__in=Search.LIVE).defer("build")
    reasons, past = decline_reasons(requests.values()), []
    for search in over.order_by("-created_at")[:PAST_ROLLS_SHOWN]:
        ending, reason = search.get_status_display(), ""
        if request := requests.get(search.pk):
            ending, reason = WHY_NOT_ROLLED[request.status], reasons.get(request.pk, "")
        past.append(PastRoll(str(search), search.rolled, search.target.whole, ending, reason))
    return past


def _dealings(force: Force) -> Dealings:
    asked = Approval.objects.filter(force=force, kind__in=(ROLL.kind, SELL.kind)).defer("workings", "notes")
    requests = list(asked.filter(status__in=(Approval.Status.WAITING, *WHY_NOT_ROLLED)))
    by_search = {UUID(each.payload["search"]): each for each in requests if each.kind == ROLL.kind}
    live = Search.objects.filter(force=force, status__in=Search.LIVE)
    return Dealings(
        sum(RollStock.objects.filter(force=force).values_list("left", flat=True)),
        [(search, by_search.get(search.pk)) for search in live],
        _past_rolls(force, {pk: each for pk, each in by_search.items() if each.status in WHY_NOT_ROLLED}),
        [each for each in requests if each.kind == SELL.kind and each.status == Approval.Status.WAITING],
    )


def dealings_of(campaign: Campaign, force: Force) -> Dealings:
    return kept(campaign, f"market.dealings.{force.pk}", [force], lambda: _dealings(force))
