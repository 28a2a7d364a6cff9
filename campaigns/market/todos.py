"""What the market holds for a force: offers, and the sale that a debt forces."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.battles.todos import open_battles
from campaigns.core.models import Member
from campaigns.core.situation import Situation, follows
from campaigns.core.todos import Rank, Todo
from campaigns.market.models import Search
from campaigns.roster.summaries import Summary
from campaigns.roster.todos import summaries_in


@follows(Search)
def _searches(situation: Situation) -> list[Search]:
    return list(Search.objects.filter(campaign=situation.campaign, status__in=Search.LIVE).defer("build"))


def _offers(searches: list[Search]) -> Iterator[Todo]:
    for search in searches:
        if search.status == Search.Status.OFFERED:
            yield Todo(
                "market", f"{search} is on offer", "Until the force next deploys.", "See the offer", search.url("offer")
            )
        elif search.status == Search.Status.APPROVED:
            yield Todo("dice", "Your roll is approved", f"For {search.label}.", "Roll", search.url("search_roll"))
        elif search.status == Search.Status.FOUND:
            yield Todo(
                "dice", "Roll on your book", f"For {search.label}.", "Enter the design", search.url("search_book")
            )


def _forced_sale(summary: Summary, owed_in: str) -> Todo:
    force = summary.force
    if summary.funds >= force.debt:
        way = ("Your SP and C-bills cover it.", "Convert", force.url("convert"))
    else:
        way = ("It must sell until that is repaid.", "Sell", force.url("sell"))
    return Todo("alert", f"{force} owes {force.debt:,} {owed_in}", *way, rank=Rank.DEBT, force=force)


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    for force in situation.forces_of(member):
        summary = situation.read(summaries_in)[force.pk]
        if summary.must_sell and force.pk not in situation.read(open_battles):
            yield _forced_sale(summary, situation.campaign.owed_in)
        elif force.active and not force.in_battle and not force.debt:
            own = [search for search in situation.read(_searches) if search.force_id == force.pk]
            yield from (replace(todo, rank=Rank.OFFER, force=force) for todo in _offers(own))
