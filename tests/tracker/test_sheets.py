"""Record sheets on the phone: marks, due rolls, taking back, and the report."""

import json
import re
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.battles.drafts import asked_key
from campaigns.core.models import Campaign
from campaigns.tracker.log import record
from campaigns.tracker.models import Tap
from rules.dice import RandomDice
from rules.sheets import reading
from tests.api.bots import Caller
from tests.scenes import rolled_back
from tests.tracker.phones import Phone
from tests.transfer.moving import arrive, exported, twin

pytestmark = pytest.mark.django_db


@pytest.fixture
def griffin(erik):
    """55 tons, with 14 armor and 9 structure in an arm, a PPC, and an LRM 10 with two bins."""
    erik.tap("method", method="phone")
    return erik.card("Griffin").key


def sheet(phone, name="Griffin"):
    return phone.card(name).sheet.sheet


def weapon(phone, unit, name):
    return next(each.key for each in phone.card(unit).sheet.layout.weapons if each.name == name)


def test_a_hit_counts_once_on_every_phone_and_asks_for_its_critical_roll(erik, partner, griffin):
    for _ in range(2):
        erik.tap("hit", key="a" * 32, card=griffin, at="la", damage=16)
    assert (sheet(partner).marks.armor, sheet(partner).marks.structure) == ({"la": 14}, {"la": 2})
    assert "Critical roll in the left arm" in partner.everything()
    partner.tap("roll", 4, 4, 2, card=griffin)
    assert (sheet(erik).marks.slots, sheet(erik).due, erik.card("Griffin").verdict.damage) == ({"la:2": 1}, (), "heavy")
    assert erik.refused("roll", card=griffin).endswith("no longer has that roll to make.")


def test_real_dice_answer_one_roll_at_a_time_where_the_campaign_allows_them(game, erik, griffin):
    erik.tap("hit", card=griffin, at="la", damage=16)
    erik.tap("roll", card=griffin, due=sheet(erik).due[0].key, total=9)
    due = sheet(erik).due[0].key
    assert erik.send("roll", card=griffin, due=due, pick="la:12").field == "pick"
    Campaign.objects.update(typed_dice=False)
    assert erik.refused("roll", card=griffin, due=due, pick="la:1") == "In this campaign the server rolls all dice."
    Campaign.objects.update(typed_dice=True)


@pytest.mark.parametrize("taken_back", [["roll"], ["roll", "hit"], ["hit"]])
def test_taking_back_gives_no_second_roll_even_in_a_later_turn(erik, griffin, taken_back):
    keys = {"hit": uuid4().hex, "roll": uuid4().hex}
    erik.tap("hit", key=keys["hit"], card=griffin, at="la", damage=16)
    erik.tap("roll", 4, 4, 2, key=keys["roll"], card=griffin)
    for each in taken_back:
        erik.back(keys[each])
    assert sheet(erik).marks.slots == {}
    erik.end_turn()
    if "hit" in taken_back:
        erik.tap("hit", card=griffin, at="la", damage=16)
    erik.tap("roll", 1, 1, card=griffin)
    assert sheet(erik).marks.slots == {"la:2": 1}
    # The dice are used up now, and the next hit gets its own.
    erik.tap("hit", card=griffin, at="la", damage=1)
    erik.tap("roll", 1, 1, card=griffin)
    assert Tap.objects.last().rolls[0]["faces"] == [1, 1]


def test_fire_that_arrives_late_heats_its_own_turn_and_slows_the_next(erik, partner, griffin):
    partner.end_turn()
    erik.tap("move", card=griffin, mode="jump", hexes=5, made_in=1)
    for name in ("PPC", "LRM 10"):
        erik.tap("fire", card=griffin, weapon=weapon(erik, "Griffin", name), made_in=1)
    assert (sheet(partner).heat, sheet(partner).fired, sum(sheet(partner).marks.spent.values())) == (7, {}, 1)
    assert "<dd>4/6/5</dd>" in partner.everything()


def test_an_attack_sums_its_number_and_rolls_onto_the_target(erik, griffin, marauder):
    erik.tap("move", card=griffin, mode="run")
    aimed = {"weapon": f"{griffin} {weapon(erik, 'Griffin', 'LRM 10')}", "target": marauder, "distance": 8, "moved": 3}
    words = erik.tap("attack", 4, 5, 3, 4, 3, 4, 2, 2, **aimed)
    assert "9 against 9+, a hit. 6 of 10 hit" in words
    assert (sheet(erik, "Marauder").marks.armor, len(sheet(erik).fired)) == ({"ct": 5, "ra": 1}, 1)
    erik.back()
    assert (sheet(erik, "Marauder").marks.armor, sheet(erik).fired) == ({}, {})
    assert erik.tap("attack", 1, 1, **aimed) == words
    assert erik.refused("attack", **aimed | {"distance": 22}) == "The LRM 10 reaches 21 hexes at most."


def test_the_sheet_says_when_to_withdraw_and_fills_in_the_report(erik, griffin):
    erik.tap("fire", card=griffin, weapon=weapon(erik, "Griffin", "LRM 10"))
    erik.tap("hit", card=griffin, at="hd", damage=2)
    assert erik.tap("hit", card=griffin, at="lt_rear", damage=19).endswith("Must withdraw")
    erik.tap("hit", card=erik.card("Platoon").key, at="troopers", damage=5)
    erik.tap("end", holder="us")
    row = erik.draft(griffin)
    assert json.loads(row.pop("sheet"))["structure"] == {"lt": 13, "la": 9}
    assert row == {"damage": "crippled", "wounds": "1", "ammo_introductory": "0.09"}
    assert erik.draft(erik.card("Platoon").key) == {"casualties": "5"}
    erik.tap("method", method="markers")
    assert erik.card("Griffin").verdict.damage == "crippled"


def test_a_pilot_who_loses_the_head_still_gets_the_roll_for_catastrophic_damage(erik, griffin):
    erik.tap("hit", card=griffin, at="hd", damage=20)
    erik.tap("end", holder="us")
    assert "still has rolls due" in erik.everything()
    assert erik.draft()[asked_key(griffin)].startswith("Its head or cockpit was destroyed")
    erik.tap("roll", 1, card=griffin)
    assert (asked_key(griffin) in erik.draft(), 0 < int(erik.draft(griffin)["wounds"]) < 6) == (False, True)


def test_a_unit_with_no_build_keeps_its_damage_level(erik, griffin):
    typed, listed = erik.add("Homemade"), erik.add("", source="catalogue", design="Locust LCT-1V")
    assert erik.send("hit", card=typed, at="ct", damage=5).field == "card"
    assert {"do": "damage", "card": typed, "level": "heavy"} in erik.buttons()
    erik.tap("hit", card=listed, at="ct", damage=5)


def test_a_hit_needs_no_script_and_with_one_its_answer_is_small(erik, griffin):
    sent = {"tap": "do=hit&in=hit&damage=5", "hit-with": f"card={griffin}&at=ct", "hit-damage": ""}
    assert erik.person.client.post(erik.path, sent).status_code == 302
    have = " ".join(re.findall(r'data-hash="(\w+)"', erik.person.client.get(erik.path).text))
    answer = erik.exchange({"b" * 32: {"do": "hit", "card": griffin, "at": "ct", "damage": 5}}, have)
    drawn = {name for listed in answer.json()["parts"].values() for name, html in listed if html}
    assert drawn == {f"{part}-{griffin}" for part in ("unit", "card", "plates")} | {f"line-{'b' * 32}", "latest"}
    assert (sheet(erik).marks.armor, len(answer.content) < 12_000) == ({"ct": 10}, True)


def test_a_bot_marks_a_sheet_and_an_export_carries_it(game, battle, erik, griffin):
    bot, path = Caller(game.player), f"battles/{battle.pk}/table/"
    locust = erik.add("", source="catalogue", design="Locust LCT-1V")
    bot.send(path, {"do": "hit", "card": locust, "at": "ct", "damage": 3, "critical": True, "motive": False})
    erik.tap("attack", 1, 1, weapon=f"{locust} {weapon(erik, 'Locust', 'Medium Laser')}", target=griffin, distance=3)
    shown = bot.read(path)["cards"][-1]["sheet"]
    assert (shown["armor"]["ct"], shown["due"][0]["question"][:20]) == (7, "Critical roll in the")
    moved = Phone(gm := arrive(game.gm.user, exported(game.gm)), twin(battle, gm))
    assert sheet(moved, "Locust") == sheet(erik, "Locust")
    assert len(sheet(moved, "Locust").fired) == 1


FACES = ["hd", "ct", "lt", "rt", "la", "ra", "ll", "rl", "rt_rear", ""]
MARKS = st.one_of(
    st.builds(dict, do=st.just("hit"), at=st.sampled_from(FACES), damage=st.integers(1, 30)),
    st.builds(dict, do=st.just("fire"), weapon=st.integers(0, 1)),
    st.builds(dict, do=st.just("move"), mode=st.sampled_from(["run", "jump"])),
    st.sampled_from([{"do": "roll"}, {"do": "happen", "what": "fall"}, {"do": "end_turn"}]),
)


@settings(max_examples=12, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(MARKS, min_size=4, max_size=10), st.randoms(use_true_random=False))
def test_taking_marks_back_restores_the_sheet(erik, griffin, marks, random):
    """Newest first, it passes through every earlier state. In any order, it comes back to the start."""
    member, held = erik.person.member, erik.card("Griffin").sheet

    def send(tap):
        key, sent = uuid4().hex, {name: str(value) for name, value in {"card": griffin, **tap}.items()}
        recorded = record(member, erik.subject, [(key, sent)], RandomDice(1))
        return None if recorded.refusals else key, recorded.table.cards[griffin].sheet.sheet

    with rolled_back():
        made, now, turn = [], held.sheet, 1
        for mark in marks:
            aimed = {"weapon": held.layout.weapons[mark["weapon"]].key} if "weapon" in mark else {}
            before, (key, now) = now, send(mark | aimed | {"turn": turn})
            made += [(key, mark["do"], before)] * bool(key)
            turn += mark["do"] == "end_turn"
        assert all(reading.armor_left(held.layout, now.marks, face) >= 0 for face in FACES[:-1])
        for _ in range(len(made) // 2):
            key, _, before = made.pop()
            now = send({"do": "back", "of": key})[1]
            assert now == before
        for key in random.sample(rest := [key for key, verb, _ in made if verb != "end_turn"], len(rest)):
            now = send({"do": "back", "of": key})[1]
        assert now == held.sheet
