from collections.abc import Iterator

from campaigns.core.models import Force, Member
from campaigns.core.situation import Situation, follows
from campaigns.core.todos import Rank, Todo
from campaigns.deals.models import Deal
from campaigns.deals.selectors import open_offers
from campaigns.roster.models import Unit


@follows(Deal, Force, Unit)
def _unanswered(situation: Situation) -> list[Deal]:
    return [deal for deal in open_offers(situation.campaign) if deal.status == Deal.Status.OFFERED]


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    own = situation.seats_of(member)
    for deal in situation.read(_unanswered):
        if deal.buyer_id in own or (member.is_gm and not situation.players_of(deal.buyer_id)):
            yield Todo(
                "market",
                f"{deal.force} offers you its {deal.unit}",
                f"For {deal.price:,} {situation.campaign.owed_in}." if deal.price else "As a gift.",
                "See the offer",
                deal.url("deal_accept"),
                other=("Decline", deal.url("deal_call_off")),
                rank=Rank.OFFER,
                force=deal.buyer,
                about=deal.pk,
            )
