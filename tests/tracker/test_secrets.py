"""Unknown Status and secret hexes, as everyone else's phone sees them."""

import re

import pytest

from campaigns.tracker.actions import set_up_game
from campaigns.tracker.models import Game
from tests.tracker.phones import Phone

VEIL = {"status": "unknown_status", "timer": "2"}


def steady(phone):
    """Without the tokens that differ in every answer, and the counter, which says only that somebody acted."""
    return re.sub(r'name="(csrfmiddlewaretoken|page)" value="\w+"|counter(="|": )\d+', "", phone.everything())


@pytest.fixture
def griffin(hawks):
    key = hawks.card("Griffin").key
    hawks.tap("status", card=key, **VEIL)
    return key


@pytest.mark.parametrize("who", ["player", "gm", "spectator"])
def test_nothing_that_happens_under_unknown_status_changes_what_others_get(game, contract, hawks, griffin, who):
    other = Phone(getattr(game, who), contract)
    before, own = steady(other), steady(hawks)
    hawks.hit(griffin, "body", 3)
    hawks.hit(griffin, "kills")
    hawks.back()
    hawks.tap("catastrophe", card=griffin)
    hawks.tap("status", card=griffin, status="shutdown", timer="d6")
    hawks.tap("repair", 1, card=griffin, status="unknown_status")
    assert steady(other) == before
    assert steady(hawks) != own


def test_a_sheet_under_unknown_status_stays_hidden_and_is_no_target(contract, wolves, hawks, griffin):
    hawks.tap("method", method="phone")
    before = steady(wolves)
    hawks.tap("hit", card=griffin, at="la", damage=16)
    hawks.tap("roll", card=griffin)
    assert (steady(wolves), wolves.card("Griffin").sheet) == (before, None)
    marauder = wolves.card("Marauder")
    weapon = f"{marauder.key} {marauder.sheet.layout.weapons[0].key}"
    assert wolves.send("attack", weapon=weapon, target=griffin, distance=3).field == "target"


def test_the_other_side_cannot_probe_it_or_lift_it(game, contract, wolves, hawks, griffin):
    placed = hawks.last
    hawks.hit(griffin, "body", 3)
    for phone in (wolves, Phone(game.gm, contract)):
        answers = {phone.refused("count", card=griffin, what=what, by=1) for what in ("body", "combat")}
        answers.add(phone.refused("clear", card=griffin, status="unknown_status"))
        assert len(answers) == 1
        assert phone.refused("back", of=placed) == phone.refused("back", of="0" * 32)
        assert phone.send("reset")
        work = {"work": f"do=catastrophe&card={griffin}"}
        assert (
            "only its own side" in phone.person.client.post(phone.path, work, headers={"Warchest-Fragment": "1"}).text
        )


def test_its_timer_runs_down_for_anyone_but_only_its_own_side_lifts_it(wolves, hawks, griffin):
    hawks.hit(griffin, "combat")
    for left in (1, 0, 0):
        wolves.end_turn()
        assert (wolves.card("Griffin").veiled, wolves.card("Griffin").timers[0].turns) == (True, left)
    assert "Run out" in hawks.everything()
    hawks.end_turn()
    assert wolves.card("Griffin").count("combat") == 1


def test_ending_the_battle_is_no_way_to_peek(wolves, hawks, griffin):
    hawks.hit(griffin, "combat")
    wolves.tap("end", holder="us")
    assert (wolves.draft(griffin), wolves.card("Griffin").veiled) == ({}, True)
    assert "is left out of the report" in hawks.everything()
    hawks.tap("end", holder="us")
    assert wolves.draft(griffin) == {"damage": "heavy"}


def test_on_a_track_the_gm_and_whoever_placed_it_run_the_enemy(game, battle, erik, partner, marauder):
    gm, locust = Phone(game.gm, battle), erik.add("Locust")
    for card in (locust, marauder):
        erik.tap("status", card=card, **VEIL)
    seen = [[phone.table.cards[card].veiled for card in (locust, marauder)] for phone in (erik, partner, gm)]
    assert seen == [[False, False], [True, False], [False, True]]


def test_in_a_one_off_game_nobody_changes_sides_to_see(game):
    made = set_up_game(game.player.call(), name="Pickup", first_side="Blue", second_side="Red")
    blue, red = (Phone(person, Game.objects.get(pk=made.answer["id"])) for person in (game.player, game.rival))
    locust = blue.add("Locust", "us")
    assert red.refused("damage_die", card=locust) == "Take a side first."
    red.tap("join", side="enemy")
    red.tap("status", card=locust, **VEIL)
    blue.hit(locust, "body")
    assert red.refused("join", side="us") == "Nobody changes sides in a game that has had Unknown Status."
    blue.tap("remove", card=locust)
    assert "body hit" not in red.everything()


def test_secret_hexes_show_only_to_their_owner_until_each_is_revealed(game, contract, wolves, hawks):
    def hexes(phone):
        return set(
            re.findall(
                r"(?<![\w-])(?:1113|0507|0608|1214|1416)(?![\w-])", phone.everything().replace("Such as 0507", "")
            )
        )

    gm, mines = Phone(game.gm, contract), {"side": "enemy", "clause": "minefields", "fate": "spent"}
    assert [hexes(phone) for phone in (wolves, hawks, gm)] == [{"1113"}, {"0507", "0608", "1214", "1416"}, set()]
    for phone in (wolves, gm):
        assert phone.refused("reveal", hex="0608", **mines) == phone.refused("reveal", hex="0909", **mines)
    hawks.tap("reveal", hex="0608", **mines)
    assert hexes(gm) == {"0608"}
    assert ["#2 Wasp" in phone.everything() for phone in (wolves, hawks, gm)] == [False, True, False]
    said = hawks.tap("reveal", hex="1416", side="enemy", clause="hidden_units", fate="revealed")
    assert said == "Hawks revealed #2 Wasp WSP-1A in 1416"
    assert said in wolves.everything()
