"""The log: what counts, once, and what can be taken back."""

import random
import threading
from uuid import uuid4

import pytest
from django.db import connection

from campaigns.core.audit import faults_in
from campaigns.core.models import Campaign, Entry
from campaigns.tracker import log
from campaigns.tracker.models import Tap
from campaigns.tracker.verbs import verbs
from tests import play
from tests.play import take_back
from tests.tracker.phones import Phone


def test_taps_from_two_phones_all_count_and_stay_out_of_the_journal(erik, partner, marauder):
    entries = Entry.objects.count()
    erik.hit(marauder, "body")
    assert partner.hit(marauder, "body").endswith("body hit, 2 of 3")
    assert Entry.objects.count() == entries


def test_a_retry_counts_once_shows_the_same_roll_and_moves_nothing(game, erik, marauder):
    key = uuid4().hex
    first, counter = erik.tap("damage_die", 5, card=marauder, key=key), play.fresh(game.campaign).counter
    assert erik.tap("damage_die", 1, card=marauder, key=key) == first
    assert [erik.card("Marauder").count(what) for what in ("body", "movement")] == [0, 1]
    assert play.fresh(game.campaign).counter == counter


def test_a_retry_does_not_revive_a_tap_that_was_taken_back(erik, partner, marauder):
    erik.hit(marauder, "kills")
    key = erik.last
    partner.back(key)
    erik.tap("count", card=marauder, what="kills", by=1, key=key)
    assert erik.refused("back", of=key) == "That is taken back already."
    assert erik.card("Marauder").count("kills") == 0


def test_taking_a_roll_back_gives_no_second_roll(erik, partner, marauder):
    erik.tap("damage_die", 1, card=marauder)
    erik.back()
    assert "damage die 1" in partner.tap("damage_die", 6, card=marauder)
    assert "damage die 6" in partner.tap("damage_die", 6, card=marauder)
    assert [tap.rolls[0]["kept"] for tap in Tap.objects.filter(verb="damage_die")] == [False, True, False]


def test_two_players_ending_one_turn_end_one(erik, partner):
    erik.tap("end_turn", turn=1)
    assert partner.refused("end_turn", turn=1) == "Turn 1 has already ended."
    first = erik.last
    partner.end_turn()
    assert erik.refused("back", of=first) == "Take back the later turns first."
    assert erik.table.state.turn == 3


def test_the_turn_limit(erik):
    erik.tap("turn_limit", turns=1)
    assert erik.end_turn() == "Turn 1 ended. Time is up"
    assert erik.refused("end_turn", turn=2).startswith("Time is up.")


def test_a_tied_initiative_is_rolled_again_and_lasts_one_turn(erik):
    assert erik.tap("initiative", 4, 3, 2, 5, 1, 1, 6, 6, turn=1) == "The enemy won the initiative, 12 to 2"
    assert "already" in erik.refused("initiative", turn=1)
    erik.end_turn()
    assert erik.tap("initiative", turn=2, winner="us") == "Wolfmen won the initiative"


def test_a_count_stops_at_its_limit(erik, marauder):
    assert erik.hit(erik.card("Foot").key, "casualties", 99).endswith("28 of 28. Out of the battle")
    erik.hit(marauder, "body", 3)
    assert "no more" in erik.refused("count", card=marauder, what="body", by=1)
    assert "Reload" in erik.refused("count", card=marauder, what="edge", by=1)


def test_timers_run_down_by_turn_and_come_back_with_it(erik, marauder):
    words = erik.tap("status", 2, 2, 4, card=marauder, status="rolled", timer="d4")
    assert words.endswith("Move Hindered for 2 turns, moving south only")
    erik.tap("status", card=marauder, status="abandoned", timer="d6")
    erik.end_turn()
    erik.end_turn()
    assert [timer.status for timer in erik.card("Marauder").timers] == ["abandoned"]
    erik.back()
    assert [timer.turns for timer in erik.card("Marauder").timers] == [1, None]
    assert erik.refused("repair", card=marauder, status="abandoned").startswith("An abandoned unit needs a pilot")


def test_one_repair_roll_a_turn(erik, marauder):
    shutdown = {"card": marauder, "status": "shutdown"}
    erik.tap("status", timer="9", **shutdown)
    assert erik.tap("repair", 4, **shutdown).endswith("not repaired, 4 against 5+")
    assert erik.refused("repair", 6, **shutdown) == "That repair has been rolled this turn."
    erik.end_turn()
    erik.tap("repair", 5, **shutdown)
    assert erik.card("Marauder").timers == ()


def test_real_dice_are_marked_as_such_where_the_campaign_allows_them(game, erik):
    assert erik.tap("probe", dice="46") == "Active probe: 10, every minefield in its range is revealed"
    assert Tap.objects.get().rolls[0]["typed"]
    assert erik.refused("probe", dice="7 1") == "Enter 2 dice, each from 1 to 6."
    Campaign.objects.update(typed_dice=False)
    assert erik.refused("probe", dice="6 6") == "In this campaign the server rolls all dice."
    assert erik.refused("initiative", turn=1, winner="us") == "In this campaign the server rolls all dice."
    Campaign.objects.update(typed_dice=True)


def test_artillery_remembers_its_spotted_shots_and_its_hits(erik):
    shot = {"piece": "Sniper", "hex": "0507", "gunnery": 4, "spotter": 3}
    assert erik.tap("artillery", 4, 4, 1, **shot) == "Sniper at 0507: 8 against 10+, scatters 2 hexes north, to 0505"
    assert erik.tap("artillery", 5, 4, **shot).endswith("9 against 9+, a hit")
    assert "a hit with no roll" in erik.tap("artillery", 1, 1, **shot)
    assert "2 against 7+" in erik.tap("artillery", 1, 1, moved="on", **shot)
    assert "2 against 6+" in erik.tap("artillery", 1, 1, **shot)
    assert "against 10+" in erik.tap("artillery", **{**shot, "hex": "0508"})


def test_unnamed_pieces_and_each_sides_pieces_share_no_memory(wolves, hawks):
    shot = {"hex": "0507", "gunnery": 4}
    for phone, piece in ((wolves, ""), (wolves, ""), (wolves, "Sniper"), (hawks, "Sniper")):
        assert phone.tap("artillery", 6, 6, piece=piece, **shot).endswith("12 against 11+, a hit")


def test_catastrophic_damage_adds_to_the_cards_wounds(erik, marauder):
    erik.hit(marauder, "wounds", 2)
    assert erik.tap("catastrophe", 2, card=marauder).endswith("3 hits. The pilot lives. Out of the battle")
    card = erik.card("Marauder")
    assert (card.count("wounds"), card.verdict.damage, card.order) == (5, "crippled", "Out of the battle")
    erik.back()
    # The 2 that was taken back stands.
    assert "5 hits. The pilot is killed" in erik.tap("catastrophe", 6, card=marauder, artillery="on")


def test_the_helpers_without_state(erik):
    assert erik.tap("ecm", ecm=1, light_gear=1) == "ECM works in that hex"
    assert erik.tap("ecm", ecm=1, light_gear=2) == "ECM does not work in that hex"
    assert erik.tap("homing", distance=9).endswith("explodes harmlessly")
    assert "only mines delivered by a weapon" in erik.tap("probe", 3, 4)
    assert "the left arm takes" in erik.tap("floating", 2, 2, facing="left")


@pytest.mark.parametrize("who", ["rival", "spectator"])
def test_others_only_watch(game, battle, marauder, who):
    watcher = Phone(getattr(game, who), battle)
    assert watcher.refused("count", card=marauder, what="body", by=1) == "You can only watch this table."
    assert watcher.refused("join", side="us") == "You can only watch this table."
    assert "Marauder" in watcher.everything()


def test_an_undone_deployment_closes_the_table_and_keeps_its_log(game, battle, erik, marauder):
    erik.hit(marauder, "body")
    take_back(game.gm, Entry.objects.get(kind="battle.deploy"))
    assert erik.refused("end_turn", turn=1).startswith("Nobody is deployed.")
    play.deploy(game.player.call(), battle=battle, units=[play.unit(battle.force, "Marauder")])
    assert [card.count("body") for card in erik.table.cards.values()] == [1]
    erik.tap("reset")
    assert (erik.card("Marauder").count("body"), len(erik.table.log)) == (0, 1)
    erik.back()
    assert erik.card("Marauder").count("body") == 1


def test_a_full_log_still_takes_the_end(erik, marauder, monkeypatch):
    monkeypatch.setattr(log, "MOST_TAPS", 1)
    erik.hit(marauder, "body")
    assert erik.refused("end_turn", turn=1).startswith("A table's log holds 1 taps.")
    erik.tap("end", holder="us")
    assert erik.draft(marauder) == {"damage": "minor"}


def test_a_stored_tap_says_what_was_meant_and_never_changes(erik, marauder):
    erik.end_turn()
    erik.tap("damage", card=marauder, level="heavy")
    tap = Tap.objects.last()
    assert (tap.turn, tap.data) == (2, {"type": "damage.1", "card": marauder, "level": "heavy"})
    with pytest.raises(TypeError):
        tap.save()


def test_the_audit_finds_a_gap(game, erik, marauder):
    erik.hit(marauder, "body")
    Tap.objects.update(number=2)
    assert "has lost the taps before number 2" in "".join(faults_in(game.campaign))
    Tap.objects.update(number=1)


def test_no_tap_however_odd_breaks_the_table(wolves, hawks):
    """Every button that either page offers, with its values as they are or with one spoiled."""
    chance, done = random.Random(6), set()
    junk = ["", "0", "-1", "9" * 50, "²", "a\0b", "<b>", "us", "rolled", "0000"]
    fields = {"timer": "d4", "turns": "20", "hex": "0101", "gunnery": "4", "modifiers": "1", "facing": "left"}
    for _ in range(16):
        phone = chance.choice([wolves, hawks])
        offered = phone.buttons()
        taps = {}
        for verb in chance.sample(sorted({tap["do"] for tap in offered} - {"end"}), 8):
            tap = fields | chance.choice([each for each in offered if each["do"] == verb])
            if chance.random() < 0.4:
                tap[chance.choice([*tap, "dice", "card"])] = chance.choice(junk)
            taps[uuid4().hex] = tap
        refused = phone.exchange(taps).json()["refused"]
        assert all(each["why"].endswith(".") for each in refused.values())
        done |= {tap["do"] for key, tap in taps.items() if key not in refused}
    assert len(done) > len(verbs()) / 2


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_taps_at_the_same_moment_all_count_and_a_twin_counts_once(game, battle, marauder):
    twin, start = uuid4().hex, threading.Barrier(6)

    def tap(key):
        start.wait()
        Phone(game.player, battle).send("count", card=marauder, what="kills", by=1, key=key)
        connection.close()

    threads = [threading.Thread(target=tap, args=[key]) for key in [twin] * 3 + [None] * 3]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert Phone(game.player, battle).card("Marauder").count("kills") == 4
