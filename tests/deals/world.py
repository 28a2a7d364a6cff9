from campaigns.deals.models import Deal
from campaigns.deals.offers import offer_unit
from campaigns.deals.payments import pay_force
from tests import play


def furnish(world):
    cast, ours = world.cast, world.rows["force"]["resting"]
    theirs = play.field_force(cast, cast.partner, "Dealers", ["Wasp WSP-1A"] * world.size)
    for amount, unit in enumerate(theirs.units.all(), 1):
        entry = offer_unit(cast.partner.call(), unit=unit, to=ours, price=amount)
        pay_force(cast.partner.call(), force=theirs, to=ours, amount=amount, reason="A wager")
    world.rows["deal"] = {"offered": Deal.objects.get(pk=entry.answer["id"])}
    for route in ("deal_pay", "deal_offer"):
        world.combinations[route] = {state: (world.rows["force"][state],) for state in ("resting", "building")}
