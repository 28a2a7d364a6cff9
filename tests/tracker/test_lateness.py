"""A tap belongs to the turn in which it was made."""

import random
from uuid import uuid4

import pytest

from campaigns.core.audit import faults_in
from campaigns.core.models import Member
from campaigns.tracker.actions import set_up_game
from campaigns.tracker.log import record
from campaigns.tracker.models import Game, Tap
from campaigns.transfer.importing import import_campaign
from campaigns.transfer.writing import export
from tests.tracker.phones import Phone

TURNS = 4
OURS, THEIRS = "a" + "1" * 32, "a" + "2" * 32


def one_off(game):
    made = set_up_game(game.player.call(), name="Pickup", first_side="Blue", second_side="Red", objectives=["Win"])
    blue, red = (Phone(person, Game.objects.get(pk=made.answer["id"])) for person in (game.player, game.rival))
    red.tap("join", side="enemy")
    blue.add("Atlas", "us", key=OURS[1:])
    blue.add("Locust", "enemy", key=THEIRS[1:])
    return blue, red


def any_tap(chance, turn, earlier):
    one, die = chance.choice, lambda: chance.randint(1, 6)
    card, status = one([OURS, THEIRS]), one(["shutdown", "immobile"])
    return one(
        [
            {"do": "count", "card": card, "what": one(["body", "wounds", "kills"]), "by": one([1, 2, -1])},
            {"do": "damage", "card": OURS, "level": one(["none", "heavy", "crippled"])},
            {"do": "damage", "card": OURS, "level": one(["none", "heavy"])},
            {"do": "tick", "card": card, "what": "gyro", "on": one([0, 1])},
            {"do": "damage_die", "card": card, "dice": die()},
            {"do": "status", "card": card, "status": status, "timer": one([1, 2, 3])},
            {"do": "status", "card": OURS, "status": "unknown_status", "timer": 1},
            {"do": "repair", "card": card, "status": status, "dice": die()},
            {"do": "clear", "card": card, "status": status},
            {"do": "initiative", "turn": turn, "winner": one(["us", "enemy"])},
            {"do": "objective", "place": 0, "on": one([0, 1])},
            {"do": "end", "holder": one(["us", "enemy"])},
            {"do": "back", "of": one(earlier or [""])},
        ]
    )


def script(chance, *, alone):
    """In the order in which they were made: whether a tap is Blue's, and the tap. Unless Blue is `alone`, Red counts
    on a tally that Blue also marks, and ends each turn just before Blue does."""
    steps, keys = [], []
    for turn in range(1, TURNS + 1):
        blue = []
        for _ in range(6):
            blue.append((True, (key := uuid4().hex), any_tap(chance, turn, keys)))
            keys.append(key)
        kill, end = {"do": "count", "card": THEIRS, "what": "kills", "by": 1}, {"do": "end_turn", "turn": turn}
        made = blue if alone else [(False, uuid4().hex, kill), *blue, (False, uuid4().hex, end)]
        made += [(True, uuid4().hex, end)] * (turn < TURNS or not alone)
        for own, key, tap in made:
            steps.append((own, (key, {name: str(value) for name, value in (tap | {"made_in": turn}).items()})))
    return steps


def outcome(*phones):
    tables = [phone.table for phone in phones]
    return [
        (table.cards, table.state.turn, table.state.winner, table.state.holder, table.state.met) for table in tables
    ]


@pytest.mark.parametrize("seed", range(8))
def test_one_phones_taps_give_the_same_table_however_late_and_however_often_they_arrive(game, seed):
    chance = random.Random(seed)
    steps, members = script(chance, alone=seed % 4 == 0), {True: game.player.member, False: game.rival.member}
    prompt, late = one_off(game), one_off(game)
    for own, tap in steps:
        record(members[own], prompt[0].subject, [tap])
    waiting, batches = [], []
    for place, (own, tap) in enumerate(steps, 1):
        if own:
            waiting.append(tap)
        else:
            record(members[own], late[0].subject, [tap])
        if place == len(steps) or chance.random() < 0.1:
            batches.append(list(waiting))
            for batch in (waiting, chance.choice(batches)):
                record(members[True], late[0].subject, batch)
            # Where the answer is lost, the same taps go again with the next ones.
            waiting = waiting if chance.random() < 0.4 else []
    assert outcome(*late) == outcome(*prompt)
    assert faults_in(game.campaign) == []


def test_a_shutdown_that_arrives_two_turns_late_has_run_out(erik, partner, marauder):
    partner.end_turn()
    partner.end_turn()
    erik.tap("status", card=marauder, status="shutdown", timer="1", made_in=1)
    erik.tap("status", card=marauder, status="torso_jammed", timer="3", made_in=1)
    erik.tap("end", holder="enemy", made_in=3)
    assert [(timer.status, timer.turns) for timer in erik.card("Marauder").timers] == [("torso_jammed", 1)]
    assert erik.draft(marauder) == {}


def test_a_late_mark_gives_way_to_a_later_turns_even_when_that_turn_is_taken_back(erik, partner, marauder):
    partner.end_turn()
    ended = partner.last
    partner.tap("damage", card=marauder, level="crippled")
    erik.tap("damage", card=marauder, level="minor", made_in=1)
    assert erik.card("Marauder").stated == "crippled"
    partner.back(ended)
    assert erik.card("Marauder").stated == "crippled"
    erik.tap("damage", card=marauder, level="heavy", made_in=2)
    assert (erik.card("Marauder").stated, Tap.objects.last().turn) == ("heavy", 1)


def test_a_tap_that_did_nothing_still_does_nothing_when_it_comes_again(erik, marauder):
    erik.tap("damage", card=marauder, level="heavy")
    again = {"card": marauder, "level": "heavy", "made_in": 1, "key": uuid4().hex}
    assert erik.refused("damage", **again) == "That is marked already."
    erik.tap("damage", card=marauder, level="crippled")
    assert erik.refused("damage", **again) == "That is marked already."
    assert (erik.card("Marauder").stated, len(erik.table.log)) == ("crippled", 2)


def test_starting_over_leaves_late_taps_behind_and_does_not_come_late_itself(erik, partner, marauder):
    partner.tap("reset")
    hit, start = {"card": marauder, "what": "body", "by": 1, "made_in": 1}, partner.last
    assert erik.refused("count", start="", **hit) == "The battle has been started over since that tap."
    erik.tap("count", start=start, **hit)
    partner.end_turn()
    assert erik.refused("reset", start=start, made_in=1).startswith("Play has gone on to turn 2")
    assert erik.card("Marauder").count("body") == 1


def test_naming_an_earlier_turn_gives_no_second_roll_no_second_use_and_no_peek(wolves, hawks):
    marauder, griffin, strike = wolves.card("Marauder").key, hawks.card("Griffin").key, "orbital_bombardment"
    wolves.end_turn()
    wolves.tap("damage_die", 1, card=marauder)
    wolves.back()
    assert "damage die 1" in wolves.tap("damage_die", 6, card=marauder, made_in=1)
    wolves.back()
    assert "damage die 1" in wolves.tap("damage_die", 6, card=marauder)
    wolves.tap("orbital", side="us", clause=strike)
    assert wolves.refused("orbital", side="us", clause=strike, made_in=1) == "Orbital Bombardment has been used."
    hawks.tap("status", card=griffin, status="unknown_status", timer="3")
    hawks.hit(griffin, "body", 2)
    assert wolves.tap("count", card=griffin, what="body", by=1, made_in=1).endswith("1 of 3")
    assert "only its own side" in wolves.refused("count", card=griffin, what="body", by=1, made_in=2)
    assert wolves.card("Griffin").veiled


def test_a_late_tap_keeps_its_turn_through_an_export(game):
    blue, red = one_off(game)
    blue.send("resume", made_in=1)
    red.end_turn()
    blue.tap("status", card=OURS, status="shutdown", timer="2", made_in=1)
    arrived = import_campaign(game.player.user, export(game.player.member)).campaign
    table = blue.table.of(
        Member.objects.get(campaign=arrived, user=game.player.user), Game.objects.get(campaign=arrived)
    )
    assert [timer.turns for card in table.cards.values() for timer in card.timers] == [1]
