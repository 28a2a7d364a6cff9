"""The game night at which a release's site is frozen: something of every kind is under way."""

from urllib.parse import urlencode

from accounts.tokens import issue_token
from campaigns.battles.models import Battle
from campaigns.catalogue.starter import install_starter_designs
from campaigns.contracts.models import Contract
from campaigns.core.models import Force
from campaigns.market.sales import sell_units
from campaigns.roster.purse import convert
from campaigns.squads.models import Firefight
from tests import play as plays
from tests.cast import Cast
from tests.contracts.deal import Deal, company
from tests.release.played_site import PASSWORD
from tests.strategic.war import War
from tests.tracker.phones import Phone
from tests.transfer.scene import WASP, play_scene


def _at_the_table(cast):
    """Gives the taps that the player's phone still holds. The server had the first, but its answer was lost."""
    phone = Phone(cast.player, Battle.objects.get(name="The gate"))
    wolverine, locust = phone.card("Wolverine").key, phone.card("Locust").key
    phone.tap("status", card=locust, status="shutdown", timer="3")
    phone.end_turn()
    phone.hit(wolverine, "body", 2)
    mistake = phone.last
    phone.hit(locust, "body")
    taps = [
        {"do": "back", "of": mistake},
        {"do": "count", "card": wolverine, "what": "body", "by": 1},
        {"do": "status", "card": wolverine, "status": "immobile", "timer": 2},
        {"do": "objective", "place": 0, "on": 1},
        {"do": "end_turn", "turn": 2},
        {"do": "count", "card": locust, "what": "body", "by": 1},
        {"do": "back", "of": f"{5:032x}"},
    ]
    unsent = {phone.last: {"do": "count", "card": locust, "what": "body", "by": 1}}
    unsent |= {f"{place:032x}": tap for place, tap in enumerate(taps)}
    return phone.subject, {key: urlencode(tap) for key, tap in unsent.items()}


def play():
    install_starter_designs()
    cast = Cast()
    play_scene(cast)
    battle, unsent = _at_the_table(cast)
    crows, terns = company(cast, cast.player, "Crows", WASP), company(cast, cast.rival, "Terns", WASP)
    deal = Deal(cast, crows, terns, size="small", tons=100)
    deal.bid(crows, 1000)
    war = War(cast).begin(WASP, WASP)
    war.orders(0, "alpha main")
    kites = company(cast, cast.partner, "Kites", [*WASP, "Locust LCT-1V"])
    conversion = convert(cast.partner.call(), force=kites.force, amount=100, source="wp", target="sp")
    hares = company(cast, cast.player, "Hares", [*WASP, "Wolverine WVR-6R"])
    sell_units(cast.player.call(), force=plays.share(cast, hares.force), units=[hares.unit("Wolverine")])
    people = {"gm": cast.gm, "player": cast.player, "partner": cast.partner, "rival": cast.rival}
    for person in people.values():
        person.user.set_password(PASSWORD)
        person.user.save()
    rows = {
        "campaign": cast.campaign,
        "battle": battle,
        "firefight": Firefight.objects.get(),
        "contract": Contract.objects.get(pk=deal.pk),
        "bidder": terns.force,
        "strategic_game": war.row,
        "sale": plays.waiting(hares.force),
        "roll": plays.waiting(Force.objects.get(name="Hawks")),
        "conversion": conversion,
    }
    return {
        "ids": {name: str(row.pk) for name, row in rows.items()},
        "tokens": {name: issue_token(person.user, "Tests") for name, person in people.items()},
        "unsent_taps": unsent,
    }
