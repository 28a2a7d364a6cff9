from campaigns.catalogue.models import Design
from campaigns.core.campaign_actions import change_settings
from campaigns.market.models import Search
from campaigns.market.searches import ask_for_equipment, ask_for_unit, buy_rolls
from campaigns.roster.wishes import Wish
from tests.core.clients import queries
from tests.market.offers import ANY_MEDIUM, ask, offer_of, rolls_left
from tests.play import design, engage, field_force, fight, fresh, fund, purse, waiting
from tests.roster.checks import Form, made, proven, refused


def target(person, force, wish):
    return ask_for_unit.preview(person.call(), force=fresh(force), wish=wish).workings[-1].value


def test_75_sp_buy_four_rolls(game, force):
    fund(game, force, sp=150)
    proven(game, game.player, buy_rolls, force=force)
    for _ in range(4):
        ask(game.player, force)
    assert (rolls_left(force), purse(force)) == (0, (0, 75, 0))
    entry = proven(game, game.player, ask_for_unit, force=force, wish=ANY_MEDIUM)
    assert (rolls_left(force), purse(force), entry.rolled) == (3, (0, 0, 0), False)
    assert "4+ on 2d6, 92%" in entry.summary


def test_targets_follow_the_table(game, force):
    Design.objects.filter(name__startswith="Uziel").update(rules_level="experimental")
    expected = {
        Wish("", rating="b", design=design(game, "Bushwacker"), own_book=True): 7,
        Wish("", table="clan_jade_falcon", design=design(game, "Adder Prime")): 10,
        Wish("mech", "assault"): 6,
        Wish("mech", "light", "f"): 2,
        Wish("mech", "heavy", "a", "draconis_combine"): 9,
        Wish("mech", "medium", "c"): 5,
        Wish("", table="star_league", design=design(game, "Alacorn")): 8,
        Wish("", design=design(game, "Vedette")): 4,
        Wish("", design=design(game, "Uziel")): 10,
        Wish("fighter", "heavy"): 6,
        Wish("battle_armor"): 7,
        Wish("infantry", rating="a"): 7,
        Wish("dropship"): 8,
        Wish("jumpship"): 8,
    }
    assert {wish: target(game.player, force, wish) for wish in expected} == expected


def test_any_foreign_table_is_one_more_to_a_clan(game):
    force = field_force(game, game.player, faction="clan_wolf")
    tables = ("clan_wolf", "clan_jade_falcon", "comstar")
    assert [target(game.player, force, Wish("mech", "medium", "a", table)) for table in tables] == [7, 8, 8]


def test_the_table_of_the_last_tracks_realm_is_local(game, force):
    capellan = Wish("mech", "medium", table="capellan_confederation")
    for realm, expected in (("capellan_confederation", 4), ("draconis_combine", 5)):
        fight(game, force, realm=realm)
        assert target(game.player, force, capellan) == expected


def test_what_cannot_be_asked_for_costs_nothing(game, force):
    for words, wish in {
        "would be 13": Wish("", table="clan_wolf", design=design(game, "Dire Wolf Prime")),
        "Clan design": Wish("", design=design(game, "Jenner IIC")),
        "needs no roll": Wish("infantry"),
        "Only the Clans": Wish("protomech", own_book=True),
        "Fighters are light": Wish("fighter", "assault"),
    }.items():
        refused(words, game.player, ask_for_unit, force=force, wish=wish)
    refused("not equipment", game.player, ask_for_equipment, force=force, sought="unit", name="Atlas")
    late = Wish("", design=design(game, "Fafnir"))
    change_settings(game.gm.call(), year=3025, typed_dice=False)
    refused("after this campaign's year", game.player, ask_for_unit, force=force, wish=late)
    refused("catalogue has no", game.player, ask_for_unit, force=force, wish=Wish("battle_armor"))
    refused("server rolls", game.player, ask_for_unit, force=force, wish=ANY_MEDIUM, own_dice=True)
    assert purse(force) == (1000, 0, 0)


def test_the_market_is_closed_in_debt_and_in_battle(game, force):
    fund(game, force, sp=500, debt=1)
    refused("may only sell", game.player, buy_rolls, force=force)
    fund(game, force, sp=500)
    engage(game, force, cost=0)
    refused("is deployed", game.player, ask_for_unit, force=force, wish=ANY_MEDIUM)


def test_the_asking_pages(game, force):
    Form(game.player, force, "buy_rolls").send()
    form = Form(game.player, force, "ask_unit").rejects("table", how="specific", design="Jenner IIC")
    search = made(Search, form.send(kind="vehicle", weight_class="heavy", rating="b"))
    assert (search.target.value, form.send_again().status_code) == (5, 302)
    assert waiting(force).path in game.player.client.get(force.url("market")).text
    form = Form(game.player, force, "ask_equipment").rejects("name", name="", sought="field_gun")
    search = made(Search, form.send(sought="infantry_gear", name="Sneak suits"))
    assert (search.target.value, rolls_left(force), purse(force)) == (4, 2, (850, 0, 0))


def test_the_market_page_takes_no_more_queries_for_more_rolls(game, force):
    offer_of(game, force, "Wasp")
    few = queries(game.player, force.url("market"))
    offer_of(game, force, "Orion")
    for _ in range(3):
        ask(game.player, force)
    assert queries(game.player, force.url("market")) == few
