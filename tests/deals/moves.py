from campaigns.deals import offers, payments
from campaigns.deals.models import Deal
from tests import play


def prepare(cast):
    for person, name in ((cast.player, "Buyers"), (cast.rival, "Sellers")):
        play.field_force(cast, person, name, (*play.LANCE[:2], "Foot Platoon (Rifle)"))


MOVES = {
    payments.pay_force: (
        3,
        lambda m: {"force": m.force(), "to": m.force(), "amount": m.one(1, 90, 10**6), "reason": "A bet"},
    ),
    offers.offer_unit: (6, lambda m: {"unit": m.unit(), "to": m.force(), "price": m.one(0, 50, 50, 10**6)}),
    offers.accept_offer: (8, lambda m: {"deal": m.row(Deal, status="offered")}),
    offers.call_off: (2, lambda m: {"deal": m.row(Deal, status__in=Deal.LIVE)}),
}
