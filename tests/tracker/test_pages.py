import re
from dataclasses import replace
from uuid import uuid4

import pytest

from campaigns.demo.tracker import track_battle
from campaigns.tracker.models import Game, Tap
from rules.dice import RandomDice
from tests.tracker.phones import Phone


def test_a_tap_without_a_script_counts_once_from_one_page(game, erik, marauder):
    sent = {"page": "one", "tap": f"do=count&card={marauder}&what=body&by=1"}
    for page in ("one", "one", "two"):
        assert game.player.client.post(erik.path, {**sent, "page": page}).url == f"{erik.path}#card-{marauder}"
    assert erik.card("Marauder").count("body") == 2


def test_a_helper_without_a_script_shows_its_sum_and_keeps_what_was_typed(game, erik):
    fields, tap = (
        {"artillery-hex": "0507", "artillery-gunnery": "3", "artillery-spotter": "2"},
        "do=artillery&in=artillery",
    )
    client = game.player.client
    assert "A chance of 42%" in client.post(erik.path, {**fields, "work": tap}).text
    refused = client.post(erik.path, {**fields, "artillery-hex": "57", "tap": tap})
    assert (refused.status_code, "“57” is not a hex. Write 0507" in refused.text, 'value="57"' in refused.text) == (
        400,
        True,
        True,
    )
    assert not Tap.objects.exists()
    client.post(erik.path, {**fields, "artillery-dice": "4 4", "tap": tap})
    assert Tap.objects.get().words == "Artillery at 0507: 8 against 8+, a hit"


def test_a_phone_is_sent_only_the_parts_that_it_lacks(game, erik, marauder):
    erik.hit(erik.card("Griffin").key, "body")
    have, key = " ".join(re.findall(r'data-hash="(\w+)"', game.player.client.get(erik.path).text)), uuid4().hex
    parts = erik.exchange({key: {"do": "count", "card": marauder, "what": "body", "by": 1}}, have).json()["parts"]
    sent = {name for listed in parts.values() for name, html in listed if html}
    assert sent == {f"card-{marauder}", f"line-{key}", "latest"}


@pytest.mark.parametrize(
    "taps", ["", "[]", '{"a": 1}', "[" * 5000, str({str(n): "" for n in range(51)}).replace("'", '"')]
)
def test_a_malformed_exchange_is_refused(game, erik, taps):
    assert game.player.client.post(erik.path, {"taps": taps}).status_code == 400


def test_a_one_off_game_takes_units_from_the_catalogue_or_typed_and_keeps_names_as_text(game):
    client = game.player.client
    made = {"name": "Pickup", "first_side": "<b>Blue", "second_side": "Red", "turn_limit": "8", "objectives": "A\n\nB"}
    client.post(f"{game.campaign.path}table/new/", made)
    phone = Phone(game.player, Game.objects.get())
    unit = {"side": "us", "gunnery": "3", "source": "catalogue", "design": "Atlas AS7-D", "edge": "2"}
    typed = {"source": "typed", "name": "<i>Militia", "kind": "infantry"}
    for key, more in (("1", {}), ("1", {}), ("2", {"another": "1"}), ("3", {**typed, "size": "21"})):
        assert client.post(f"{phone.path}add/", {**unit, **more, "key": key}).status_code == 302
    assert "Size is missing." in client.post(f"{phone.path}add/", unit | typed).text
    table = phone.table
    assert [card.piece.name for card in table.cards.values()] == ["Atlas AS7-D", "Atlas AS7-D #2", "<i>Militia"]
    assert (table.turn_limit, [goal.name for goal in table.scene.goals]) == (8, ["A", "B"])
    assert phone.hit(phone.card("Militia").key, "casualties").endswith("1 of 21")
    assert not re.search("<b>Blue|<i>Militia", phone.everything())
    assert "Pickup" in game.spectator.client.get(f"{game.campaign.path}table/").text


def test_record_sheets_offer_the_conditions_of_each_kind(erik):
    tank = erik.card("Bulldog").key
    erik.tap("method", method="sheets")
    ticks = [tap["what"] for tap in erik.buttons() if tap["do"] == "tick" and tap["card"] == tank]
    assert ticks == ["armor", "weapons", "immobile", "crew_killed", "left"]
    assert "Must withdraw" not in erik.everything()
    erik.tap("tick", card=tank, what="armor", on=1)
    assert "Must withdraw" in erik.everything()


def test_the_demo_leaves_a_battle_in_its_fourth_turn(game, battle, erik):
    track_battle(lambda user: replace(game.player.call(), dice=RandomDice(1)), game.player.user, battle)
    table = erik.table
    assert (table.state.turn, table.state.holder) == (4, "")
    assert [card.order for card in table.cards.values() if card.order] == ["Out of the battle", "Must withdraw"]
