import pytest

from campaigns.battles.actions import file_report
from campaigns.battles.deployment import deploy
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import Report, UnitReport
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Approval
from campaigns.market.models import RollStock
from campaigns.market.sales import sell_units
from campaigns.market.searches import buy_rolls
from campaigns.roster.actions import edit_unit
from campaigns.roster.corrections import correct_unit
from campaigns.roster.lances.actions import form_lance
from rules.refusal import Refusal
from tests import play
from tests.battles.forms import Tab, as_quoted
from tests.core.clients import FormFields, hidden
from tests.play import take_back


def units(force, *names):
    return [play.unit(force, name) for name in names]


def size(entry):
    return {working.title: working.value for working in entry.worked}


def deployed(battle):
    return [each.unit for each in Deployment.objects.filter(battle=battle)]


def test_the_page_follows_the_roster_and_the_ticks(game, force):
    battle, wolverine = play.take(game, force), play.unit(force, "Wolverine")
    assert len(Tab(game.player, battle.url("deploy")).values["units"]) == 4
    edit_unit(game.player.call(), unit=wolverine, nickname="Old Grudge", notes="")
    text = Tab(game.player, battle.url("deploy")).text
    assert "<b>Wolverine WVR-6R “Old Grudge”</b>" in text
    assert "Wolverine WVR-6R “Old Grudge”, 4/5" in text
    deploy(game.player.call(), battle=battle, units=[wolverine])
    assert Tab(game.player, battle.url("deploy")).values["units"] == [str(wolverine.pk)]


def test_the_other_sides_are_shares_of_what_is_deployed(game, force):
    battle = play.take(game, force, share_percent=54, opposing_percent=150, allied_percent=25)
    entry = as_quoted(deploy, game.player, battle=battle, units=units(force, "Marauder", "Griffin"))
    # 54% of 39 FP is 21.06, and 150% of 21 is 31.5.
    assert [size(entry)[title] for title in ("Deployed", "Opposing force", "Allied force")] == [21, 32, 5]
    assert play.fresh(force).in_battle == battle.name
    take_back(game.player, entry)
    assert (play.fresh(force).in_battle, play.fresh(battle).status, deployed(battle)) == ("", "deploying", [])


def test_the_limit_is_not_rounded_and_leaves_out_wrecks(game, force):
    play.give(game, force, "Locust LCT-1V", damage="destroyed")
    battle = play.take(game, force, share_percent=53)
    with pytest.raises(Refusal, match=r"21 FP, and this track allows 20\.67"):
        deploy(game.player.call(), battle=battle, units=units(force, "Marauder", "Griffin"))


@pytest.mark.parametrize("names", [["Marauder"], ["Marauder", "Leopard"]])
def test_a_lone_unit_may_always_go(game, force, names):
    play.give(game, force, "Leopard (2537)")
    battle = play.take(game, force, share_percent=1)
    assert size(deploy(game.player.call(), battle=battle, units=units(force, *names)))["Deployed"] == 12


def test_a_ship_cannot_win_a_track_against_nobody(game, force):
    ship = play.give(game, force, "Leopard (2537)")
    with pytest.raises(Refusal, match="cannot fight a battle alone"):
        deploy(game.player.call(), battle=play.take(game, force), units=[ship])


@pytest.mark.parametrize(
    ("others", "sheets"),
    [({"others": 3, "other_infantry": 1}, 2), ({"others": 3, "other_infantry": 2}, 3), ({"others": 0}, 2), ({}, 3)],
)
def test_there_is_a_mapsheet_for_four_units_and_troops_count_half(game, force, others, sheets):
    play.give(game, force, "Foot Platoon (Rifle)")
    everyone = units(force, "Marauder", "Hunchback", "Griffin", "Wolverine", "Foot")
    entry = deploy(game.player.call(), battle=play.take(game, force), units=everyone, **others)
    assert size(entry)["Mapsheets"] == sheets


def test_units_that_cannot_go_are_named(game, force):
    in_the_shop, sold = units(force, "Marauder", "Griffin")
    correct_unit(game.gm.call(), unit=in_the_shop, downtime=1, kills=0, reason="For the test")
    sell_units(game.player.call(), force=force, units=[sold])
    rivals = play.field_force(game, game.rival, "Rivals", units=["Wasp WSP-1A"])
    bars = {
        "in the shop": in_the_shop,
        "is sold": sold,
        "is crippled": play.give(game, force, "Locust LCT-1V", damage="crippled"),
        "has no crew": play.give(game, force, "Locust LCT-1V", crewed=False),
        "is not with Wolfmen": play.unit(rivals, "Wasp"),
    }
    battle = play.take(game, force)
    for message, unit in bars.items():
        with pytest.raises(Refusal, match=f"{unit}.* {message}" if "shop" in message else f"{unit} {message}"):
            deploy(game.player.call(), battle=battle, units=[unit])
    with pytest.raises(Forbidden):
        deploy(game.rival.call(), battle=battle, units=units(force, "Hunchback"))


def test_a_unit_is_in_one_open_battle(game, force):
    battle = play.engage(game, force, name="First Blood")
    second = Battle(campaign=game.campaign, force=force, name="Second", engagement=battle.engagement)
    with pytest.raises(Refusal, match="already deployed to First Blood"):
        deploy.preview(game.player.call(), battle=second, units=units(force, "Griffin"))


def test_deploying_again_replaces_the_choice_until_a_report_is_filed(game, force):
    first, second = units(force, "Marauder", "Griffin"), units(force, "Griffin", "Hunchback")
    battle = play.engage(game, force, first)
    entry = as_quoted(deploy, game.player, battle=battle, units=second)
    assert (deployed(battle), play.fresh(battle).fp) == (second, 18)
    take_back(game.player, entry)
    assert (deployed(battle), play.fresh(battle).fp) == (first, 21)
    file_report(game.player.call(), battle=battle, report=Report("us"))
    with pytest.raises(Conflict, match="past deployment"):
        deploy(game.player.call(), battle=battle, units=second)


def test_rolls_and_requests_lapse_and_the_market_closes(game, shared_force):
    force, battle = shared_force, play.take(game, shared_force)
    buy_rolls(game.player.call(), force=force)
    sell_units(game.player.call(), force=force, units=units(force, "Wolverine"))
    entry = as_quoted(deploy, game.player, battle=battle, units=units(force, "Wolverine"))
    assert (RollStock.objects.get().left, Approval.objects.get(kind="market.sell").status) == (0, "lapsed")
    with pytest.raises(Refusal, match="is deployed to"):
        sell_units(game.player.call(), force=force, units=units(force, "Griffin"))
    take_back(game.player, entry)
    assert (RollStock.objects.get().left, play.waiting(force).kind) == (4, "market.sell")


def test_the_page_starts_within_the_limit_and_keeps_a_bad_choice(game, force):
    battle = play.take(game, force, share_percent=60)
    tab = Tab(game.player, battle.url("deploy"))
    assert "21 of 23.4 FP, against 21" in tab.text
    chosen = units(force, "Marauder", "Hunchback", "Griffin")
    assert "Leave at least 6.6 FP behind" in tab.fill(units=[unit.pk for unit in chosen]).refused("units")
    assert tab.values["units"] == [str(unit.pk) for unit in chosen]
    assert "Tick the units" in tab.fill(units=[]).refused("units")
    assert tab.fill(units=chosen[1].pk, others="lots").refused("others") == "Enter a whole number."
    assert tab["others"] == "lots"
    tab.fill(others=4).commit()
    assert deployed(battle) == [chosen[1]]
    assert Tab(game.player, battle.url("deploy"))["units"] == str(chosen[1].pk)


def test_a_partners_deployment_is_not_replaced_unseen(game, shared_force):
    battle = play.take(game, shared_force)
    griffin, wolverine = units(shared_force, "Griffin", "Wolverine")
    player, partner = (Tab(person, battle.url("deploy")) for person in (game.player, game.partner))
    player.fill(units=griffin.pk).commit()
    assert "changed while you had this open, to Griffin GRF-1N" in partner.fill(units=wolverine.pk).refused("__all__")
    assert deployed(battle) == [griffin]
    partner.commit()
    assert deployed(battle) == [wolverine]


def test_a_lance_deploys_in_one_tap_without_those_that_cannot_go(game, force):
    marauder, griffin, hunchback, wolverine = (play.unit(force, n) for n in ("Mara", "Grif", "Hunch", "Wolv"))
    play.fight(game, force, {wolverine: UnitReport(damage="crippled")})
    light = form_lance(game.player.call(), force=force, name="Recon", units=[griffin, wolverine]).answer["id"]
    heavy = form_lance(game.player.call(), force=force, name="Command", units=[marauder, hunchback]).answer["id"]
    battle = play.take(game, force, share_percent=40)
    page = game.player.client.get(battle.path)
    assert (f'value="{light}"' in page.text, f'value="{heavy}"' in page.text) == (True, False)
    assert "is crippled, and stays" in page.text
    tap = hidden(page)
    refused = game.player.client.post(battle.url("deploy"), tap | {"lance": heavy})
    assert (refused.status_code, len(FormFields(refused.text).values["units"])) == (400, 2)
    assert game.player.client.post(battle.url("deploy"), tap | {"lance": light}).status_code == 302
    assert [each.unit for each in battle.deployments.all()] == [griffin]
