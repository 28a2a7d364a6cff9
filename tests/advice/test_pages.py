from fractions import Fraction

from django.urls import reverse

from campaigns.battles.report import UnitReport
from campaigns.contracts.bidding import place_bid
from campaigns.contracts.making import make_contract
from campaigns.contracts.models import Contract
from campaigns.roster.corrections import correct_unit
from campaigns.roster.selectors import roster_of
from tests import play
from tests.battles.forms import Tab
from tests.cast import Cast


def ticked(force, tab):
    names = {str(unit.pk): unit.chassis for unit in force.units.all()}
    return sorted(names[pk] for pk in tab.values["units"])


def advice(game, force, **query):
    return game.player.client.get(force.url("afford"), query)


def test_the_deploy_screen_starts_on_the_best_force_and_takes_a_further_limit(game, force):
    battle = play.take(game, force, share_percent=70)
    # 27.3 FP. The Marauder first, as a greedy fill takes it, would leave room for only one more.
    tab = Tab(game.player, battle.url("deploy"))
    assert ticked(force, tab) == ["Griffin", "Hunchback", "Wolverine"]
    assert "No other choice has more" in tab.text
    tab.commit()
    lighter = Tab(game.player, battle.url("deploy") + "?suggest=1&most=105&measure=tons")
    assert (ticked(force, lighter), "27.3 FP and 105 tons" in lighter.text) == (["Griffin", "Hunchback"], True)
    assert len(ticked(force, Tab(game.player, battle.url("deploy")))) == 3
    assert "Enter a whole number" in Tab(game.player, battle.url("deploy") + "?suggest=1&most=x&measure=y").text


def test_the_repairs_advised_can_be_paid_and_leave_the_next_track(game, force):
    marauder, griffin, hunchback = (play.unit(force, name) for name in ("Marauder", "Griffin", "Hunchback"))
    scars = {marauder: UnitReport("heavy"), griffin: UnitReport("heavy"), hunchback: UnitReport("crippled", wounds=1)}
    play.fight(game, force, scars)
    track = play.track(game, cost=300)
    play.open_track(game.gm.call(), force=force, track=track)
    play.fund(game, force, wp=920)

    def subjects(**query):
        return [each.job.subject for each in advice(game, force, **query).context["plan"].chosen]

    # 620 WP buy 310 SP. The repairs cost 150, 110 and 200.
    assert set(subjects()) == {griffin, hunchback}
    assert set(subjects(quick="on")) == {marauder, griffin}
    assert subjects(more="1") == [hunchback]
    assert len(subjects(track="")) == 3
    assert advice(game, force, more="x").context["plan"] is None
    plan = advice(game, force).context["plan"]
    Tab(game.player, plan.path).commit()
    assert play.purse(force)[0] == plan.left == 300
    assert [play.fresh(unit).damage for unit in scars] == ["heavy", "none", "none"]


def test_a_rebuilt_wreck_that_raises_the_rate_does_not_eat_the_next_track(game, force):
    wreck = play.give(game, force, "Wasp WSP-1A")
    play.fight(game, force, {wreck: UnitReport("destroyed")})
    # The rebuild costs 160 SP, and a fifth unit halves what the other SP are worth.
    for sp, rebuilt in ((459, False), (460, True)):
        play.fund(game, force, sp=sp)
        plan = advice(game, force, more="300").context["plan"]
        assert bool(plan.chosen) == rebuilt
    Tab(game.player, plan.path).commit()
    assert roster_of(game.campaign.rules, play.fresh(force)).funds == 300


def test_each_open_track_shows_its_chance_of_debt(game, force):
    track = play.track(game, cost=400, rewards=(200, 300), bonuses=(100,))
    play.fund(game, force, wp=100, sp=25)
    key = track.pk.hex[:8]

    def chance(**query):
        reply = game.player.client.get(force.url("risks"), {f"{key}-{name}": value for name, value in query.items()})
        (risk,) = reply.context["risks"]
        return risk.outlook.debt.value if risk.outlook else reply.text

    # It ends 250 WP short unless the second objective is met; the option makes the first one enough.
    assert chance() == 50
    assert chance(odds0="90%", odds1="25") == 75
    assert chance(odds0="90", odds1="25", option0="on") == Fraction(15, 2)
    assert "Give odds from 0 to 100" in chance(odds0="")
    assert "Enter 100 or less" in chance(odds1="101")
    play.buy_track(game.player.call(), force=force, track=track, options=[0])
    assert chance(odds0="90", odds1="25") == Fraction(15, 2)


def test_a_contract_s_list_starts_on_the_best_force_for_its_tons(game, force):
    rival = play.field_force(game, game.rival, "Rivals", units=play.LANCE[:1])
    make_contract(game.gm.call(), size="small", forces=[force, rival])
    contract = Contract.objects.get()
    for amount, (person, bidder) in enumerate(((game.player, force), (game.rival, rival))):
        place_bid(person.call(), contract=contract, force=bidder, amount=amount)
    address = reverse("list", args=[game.campaign.pk, contract.pk, force.pk])
    assert (contract.tons, ticked(force, Tab(game.player, address))) == (150, ["Griffin", "Marauder"])
    assert ticked(force, Tab(game.player, f"{address}?suggest=1&most=2400&measure=BV")) == ["Griffin", "Wolverine"]


def test_a_company_keeps_c_bills(game):
    league = Cast(prefix="league-", economy="fortune")
    company = play.field_force(league, league.player)
    for name in ("Marauder", "Griffin"):
        scar = {"downtime": 0, "kills": 0, "damage": "heavy", "reason": "For the test"}
        correct_unit(league.gm.call(), unit=play.unit(company, name), **scar)
    everything = advice(league, company).context["plan"]
    spare = company.cbills - everything.bill.whole
    assert len(everything.chosen) == len(advice(league, company, more=spare).context["plan"].chosen) == 2
    (kept,) = advice(league, company, more=spare + 1).context["plan"].chosen
    assert kept.job.subject.chassis == "Marauder"
