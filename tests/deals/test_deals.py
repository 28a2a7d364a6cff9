import random
from contextlib import suppress
from fractions import Fraction

import pytest
from django.test import Client

from accounts.tokens import issue_token
from campaigns.battles.report import UnitReport
from campaigns.contracts.making import make_contract
from campaigns.core.approvals import approve, decline
from campaigns.core.errors import Forbidden
from campaigns.core.models import Approval, Entry
from campaigns.core.situation import Situation
from campaigns.deals.models import Deal
from campaigns.deals.offers import accept_offer, call_off, offer_unit
from campaigns.deals.payments import pay_force
from campaigns.deals.selectors import deals_made, open_offers
from campaigns.market.purchases import hire_infantry
from campaigns.market.sales import sell_units
from campaigns.roster.models import Unit
from campaigns.roster.purse import convert
from campaigns.tracks.hard_times import disband
from rules.refusal import Refusal
from tests import play
from tests.cast import Cast
from tests.scenes import stage


@pytest.fixture
def other(game, force):
    return stage(
        "dealers", lambda: play.field_force(game, game.rival, "Dealers", ["Wasp WSP-1A", "Foot Platoon (Rifle)"])
    )


def grant(game, entry):
    return approve(game.gm.call(), approval=Approval.objects.get(pk=entry.answer["request"]))


def offered(person, unit, to, price=100):
    return Deal.objects.get(pk=offer_unit(person.call(), unit=unit, to=to, price=price).answer["id"])


def test_a_payment_over_the_api_waits_for_the_gm_and_can_be_undone(game, force, other):
    def post(person, path, body):
        headers = {"Authorization": f"Bearer {issue_token(person.user, 'Bot')}"}
        return Client().post(f"/api/v1/{path}", body, "application/json", headers=headers)

    body = {"to": str(other.pk), "amount": 300, "reason": "A ransom"}
    assert post(game.rival, f"forces/{force.pk}/payments/", body).status_code == 403
    request = post(game.player, f"forces/{force.pk}/payments/", body).json()["request"]
    assert (play.purse(force), play.purse(other)) == ((1000, 0, 0), (1000, 0, 0))
    paid = post(game.gm, f"campaigns/{game.campaign.pk}/requests/{request}/", {}).json()
    assert paid["summary"] == "Wolfmen paid Dealers 300 WP: A ransom"
    assert (play.purse(force), play.purse(other)) == ((700, 0, 0), (1300, 0, 0))
    assert [str(entry.pk) for entry in deals_made(game.campaign)] == [paid["entry"]]
    play.take_back(game.gm, Entry.objects.get(pk=paid["entry"]))
    assert (play.purse(force), play.purse(other)) == ((1000, 0, 0), (1000, 0, 0))
    assert not deals_made(game.campaign)


def test_a_league_pays_in_cbills(game):
    league = Cast(prefix="league-", economy="fortune")
    ours, theirs = (play.field_force(league, league.player, name, ["Wasp WSP-1A"]) for name in "AB")
    grant(league, pay_force(league.player.call(), force=ours, to=theirs, amount=250_000, reason="A loan"))
    assert [play.fresh(each).cbills for each in (ours, theirs)] == [9_750_000, 10_250_000]


def test_a_debtor_pays_nobody_and_what_it_receives_goes_to_the_debt(game, force, other):
    play.fund(game, other, debt=200)
    with pytest.raises(Refusal, match="owes 200 WP, and can pay nobody"):
        pay_force(game.rival.call(), force=other, to=force, amount=1, reason="A wager")
    grant(game, pay_force(game.player.call(), force=force, to=other, amount=250, reason="A loan"))
    assert play.purse(other) == (50, 0, 0)


def test_the_grant_checks_again_what_has_changed_meanwhile(game, force, other):
    first, second = (pay_force(game.player.call(), force=force, to=other, amount=600, reason=why) for why in "AB")
    grant(game, first)
    with pytest.raises(Refusal, match="takes 600 WP, and Wolfmen has 400"):
        grant(game, second)
    deal = offered(game.player, play.unit(force, "Griffin"), other)
    make_contract(game.gm.call(), size="small", forces=[force, other])
    with pytest.raises(Refusal, match="face each other in Contract 1"):
        accept_offer(game.rival.call(), deal=deal)
    with pytest.raises(Refusal, match="face each other in Contract 1"):
        pay_force(game.player.call(), force=force, to=other, amount=1, reason="To lose")


def test_a_unit_changes_hands_as_it_stands_when_both_and_a_gm_agree(game, force, other):
    griffin = play.unit(force, "Griffin")
    play.fight(game, force, {griffin: UnitReport(damage="heavy", ammo={"introductory": "1"})})
    convert(game.player.call(), force=force, amount=100, source="wp", target="sp")
    deal, before = offered(game.player, griffin, other), play.fresh(force).wp
    assert [todo.about for todo in Situation(game.campaign).todos(game.rival.member) if todo.due] == [deal.pk]
    with pytest.raises(Forbidden):
        accept_offer(game.player.call(), deal=deal)
    done = grant(game, accept_offer(game.rival.call(), deal=deal))
    moved = play.unit(other, "Griffin")
    assert (moved.damage, moved.spent_ammo, moved.worth) == ("heavy", {"introductory": "1"}, griffin.worth)
    assert (moved.crew, moved.owner, play.fresh(griffin).status) == (None, game.rival.member, "sold")
    assert play.fresh(griffin.crew).active
    assert (play.fresh(force).wp - before, play.fresh(other).wp, play.fresh(other).best_rate) == (100, 900, 0.5)
    play.take_back(game.gm, done)
    assert (play.fresh(griffin).crew, play.fresh(moved).retired, play.fresh(other).best_rate) == (griffin.crew, True, 0)


def test_a_gift_of_a_platoon_takes_its_troopers_along(game, force, other):
    platoon = play.unit(other, "Foot")
    done = grant(game, accept_offer(game.player.call(), deal=offered(game.rival, platoon, force, 0)))
    assert (play.unit(force, "Foot").crew.name, play.fresh(platoon.crew).status) == (platoon.crew.name, "gone")
    assert list(deals_made(game.campaign)) == [done]


def test_an_offer_lapses_when_its_unit_changes(game, force, other):
    griffin = play.unit(force, "Griffin")
    asked = accept_offer(game.rival.call(), deal=offered(game.player, griffin, other))
    play.fight(game, force, {griffin: UnitReport(damage="crippled")})
    assert open_offers(game.campaign) == []
    with pytest.raises(Refusal, match="has changed since it was offered"):
        grant(game, asked)


@pytest.mark.parametrize("way", ["withdrawn", "declined", "by a GM", "refused", "disbanded"])
def test_every_way_out_closes_the_offer_and_its_request(game, force, other, way):
    deal = offered(game.player, play.unit(force, "Griffin"), other)
    accept_offer(game.rival.call(), deal=deal)
    if way == "refused":
        decline(game.gm.call(), approval=play.waiting(other))
    elif way == "disbanded":
        disband(game.player.call(), force=force)
    else:
        call_off({"withdrawn": game.player, "declined": game.rival, "by a GM": game.gm}[way].call(), deal=deal)
    assert play.fresh(deal).status == "closed"
    assert not Approval.objects.filter(status="waiting")


def wealth(game, forces):
    """In WP: the most that the forces could ever make of their SP, C-bills and units, at their highest rates."""
    total, rules = Fraction(0), game.campaign.rules
    for force in map(play.fresh, forces):
        units = Unit.objects.filter(force=force, status="active")
        sp = force.sp + force.cbills / rules["money.cbills_per_sp"].value + sum(Fraction(unit.worth) for unit in units)
        total += force.wp - force.debt + sp / Fraction(force.best_rate)
    return total


@pytest.mark.parametrize("seed", range(3))
def test_no_round_of_deals_purchases_sales_and_conversions_makes_money(game, seed):
    luck = random.Random(seed)
    small = play.field_force(game, game.player, "Small", ["Wasp WSP-1A"], wp=5000)
    large = play.field_force(game, game.player, "Large", ["Atlas AS7-D"] * 13, wp=5000)
    forces, kinds = [small, large], set()
    for force in forces:
        convert(game.gm.call(), force=force, amount=500, source="wp", target="sp")
    assert play.fresh(large).best_rate > 2 * play.fresh(small).best_rate

    def move(one, other):
        unit = luck.choice([*Unit.objects.filter(force=one, status="active")] or [None])
        source, target = luck.choice([("wp", "sp"), ("sp", "wp"), ("sp", "cbills"), ("cbills", "sp")])
        amount = luck.randint(1, max(1, getattr(play.fresh(one), source)))
        match luck.randrange(5):
            case 0:
                return pay_force(game.gm.call(), force=one, to=other, amount=luck.randint(1, 900), reason="A loan")
            case 1 if unit:
                return accept_offer(game.gm.call(), deal=offered(game.gm, unit, other, luck.choice([0, 1, 700])))
            case 2 if unit:
                return sell_units(game.gm.call(), force=one, units=[unit])
            case 3:
                return hire_infantry(game.gm.call(), force=one, troopers=luck.choice([7, 28]))
        return convert(game.gm.call(), force=one, amount=amount, source=source, target=target)

    for _ in range(40):
        before = wealth(game, forces)
        with suppress(Refusal):
            kinds.add(move(*luck.sample(forces, 2)).kind)
        assert wealth(game, forces) <= before
    assert len(kinds) == 5, kinds
