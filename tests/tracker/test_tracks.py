"""What a track brings to the table, and an enemy that a member commands."""

import re

import pytest

from campaigns.battles.report import Report
from campaigns.opposition.actions import generate_forces, reveal_muster, swap_unit
from campaigns.opposition.commanders import name_commander
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.tracker.objectives import objectives_of
from tests import play
from tests.scenes import stage
from tests.site.reading import PageReader
from tests.tracker.phones import Phone
from tests.tracker.test_report import confirm
from tests.tracks.versus import duel

pytestmark = pytest.mark.django_db

TERMS = {
    "objectives": [
        {"name": "Scans", "reward": 50, "text": "", "counted": True, "most": 3},
        {"name": "Wrecks", "reward": 50, "text": "", "counted": True, "counts": "kills"},
        {"name": "The depot burns", "reward": -100, "text": ""},
    ],
    "turn_limit": 8,
    "arrivals": [{"turn": 2, "side": "opposing", "text": "A lance from the north"}],
    "shared_rules": [{"name": "Night", "text": "Every shot is at **+2**. <script>"}],
}


def _raid(game, force):
    battle = play.engage(game, force, **TERMS)
    generate_forces(game.gm.call(), battle=battle)
    name_commander(game.gm.call(), battle=battle, member=game.rival.member)
    return battle


@pytest.fixture
def battle(game, shared_force):
    """The rival commands an enemy that is still hidden."""
    return stage("commanded raid", lambda: _raid(game, shared_force))


@pytest.fixture
def commander(game, battle):
    return Phone(game.rival, battle)


def foes(phone):
    return [card for card in phone.table.cards.values() if card.piece.side == "enemy"]


def reveal(game):
    reveal_muster(game.gm.call(), muster=Muster.objects.get())


def test_the_table_shows_the_tracks_rules_limit_and_arrivals(erik):
    page = erik.everything()
    assert "Every shot is at <strong>+2</strong>. &lt;script&gt;" in page
    assert (erik.table.turn_limit, "A lance from the north" in page, "Arriving now" in page) == (8, True, False)
    erik.end_turn()
    assert "Arriving now:</b> A lance from the north" in erik.everything()


def test_counters_add_up_between_phones_stop_at_their_limit_and_reach_the_report(erik, partner):
    assert erik.refused("score", place=0, by=-1) == "“Scans” stands at 0 already."
    erik.tap("score", place=0, by=2)
    assert partner.tap("score", place=0, by=2) == "Scans: 3 of 3"
    partner.back()
    assert erik.tap("objective", place=2, on=1) == "Penalty: The depot burns"
    erik.tap("end", holder="us")
    assert erik.draft() == {"holder": "us", "times-0": "2", "met-2": "on"}


def test_a_kill_on_a_units_own_card_counts_although_no_enemy_is_at_the_table(erik, marauder):
    erik.hit(marauder, "kills", 2)
    assert objectives_of(erik.table)[1].times == 2


def test_only_the_commander_sees_a_hidden_enemy_and_what_is_marked_on_it(game, battle, erik, commander):
    foe, gm = foes(commander)[0], Phone(game.gm, battle)
    commander.hit(foe.key, "body")
    assert (commander.table.side, foes(erik), foes(gm)) == ("enemy", [], [])
    for phone in (erik, gm, Phone(game.spectator, battle)):
        assert foe.key not in phone.everything()
        assert foe.piece.name not in phone.everything()
    assert gm.refused("count", card=foe.key, what="body", by=1) == "That unit is not at the table."
    assert gm.refused("back", of=commander.last) == "That tap can no longer be taken back."
    assert erik.refused("reset") == "Between players, only a GM starts a battle over."


def test_a_hidden_enemy_is_announced_and_whoever_may_reveal_it_comes_back_to_the_table(game, battle, erik, commander):
    link = f"{Muster.objects.get().url('opposition_reveal')}?next={erik.path}"
    page = erik.everything()
    assert ("not revealed yet" in page, "No units here yet" in page, link in page) == (True, False, False)
    assert link in Phone(game.gm, battle).everything()
    assert link in commander.everything()
    client = game.rival.client
    assert client.post(link, PageReader(client.get(link).text).values).url == erik.path
    assert "not revealed yet" not in erik.everything()


def test_the_enemys_losses_and_who_caused_them_reach_the_report(game, erik, commander, marauder):
    reveal(game)
    first, second = (card.key for card in foes(erik)[:2])
    commander.hit(first, "body", 3)
    commander.hit(second, "combat")
    erik.tap("credit", card=first, killer=marauder)
    erik.tap("end", holder="us")
    assert erik.draft() == {
        "holder": "us",
        f"{marauder}-kills": "1",
        f"foe-{first}-by": marauder,
        f"foe-{first}-damage": "destroyed",
        f"foe-{second}-damage": "heavy",
    }
    # The report counts kills itself, until someone says otherwise.
    assert erik.tap("score", place=1, by=-1) == "Wrecks: 0 in all"
    assert erik.draft()["times-1"] == "0"


@pytest.mark.parametrize(("holder", "wrecks"), [("us", 1), ("enemy", 0), ("neither", 0)])
def test_salvage_is_a_kill_only_on_a_field_that_is_held_as_in_the_report(game, battle, erik, holder, wrecks):
    reveal(game)
    foe = next(card for card in foes(erik) if card.piece.design)
    erik.tap("status", card=foe.key, status="abandoned")
    erik.tap("capture", card=foe.key, captor=battle.pk)
    assert objectives_of(erik.table)[1].times == 0
    erik.tap("end", holder=holder)
    assert objectives_of(erik.table)[1].times == wrecks
    assert Report.from_json(confirm(game, battle)).tallied == {1: wrecks}


def test_a_tank_whose_crew_is_killed_on_its_sheet_is_a_kill_as_in_the_report(game, battle, erik):
    reveal(game)
    tank = NpcUnit.objects.order_by("number").first()
    swap_unit(
        game.gm.call(), unit=tank, design=play.design(game, "Bulldog Medium Tank"), gunnery=4, piloting=5, extra=True
    )
    erik.tap("method", method="phone")
    erik.tap("pencil", card=erik.card("Bulldog").key, what="state", at="crew_killed", value=1)
    assert objectives_of(erik.table)[1].times == 1
    erik.tap("end", holder="us")
    assert Report.from_json(confirm(game, battle)).tallied == {1: 1}


def test_an_enemy_that_is_revealed_after_the_end_still_brings_its_losses(game, erik, commander):
    foe = foes(commander)[0].key
    commander.hit(foe, "body", 3)
    commander.tap("end", holder="us")
    assert erik.draft() == {"holder": "us"}
    reveal(game)
    assert erik.draft() == {"holder": "us", f"foe-{foe}-damage": "destroyed"}


def test_two_forces_each_have_their_objectives_and_only_one_takes_the_flag(game, force):
    battle = duel.deploy_both(game, duel.face(game, duel.buy(game, force, turn_limit=9), duel.rivals(game)))
    wolves, hawks = Phone(game.player, battle), Phone(game.rival, battle)
    assert re.findall(r"Objectives of (\w+)", hawks.exchange().text) == ["Hawks", "Wolfmen"]
    wolves.tap("objective", place=1, on=1)
    hawks.tap("objective", place=4, on=1)
    hawks.tap("method", method="phone")
    hawks.tap("hit", card=hawks.card("Griffin").key, at="ct", damage=40)
    assert [each.times for each in objectives_of(wolves.table)] == [0, 0, 0, 0, 1, 1]
    hawks.tap("end", holder="enemy")
    shared = {name: value for name, value in wolves.draft().items() if name.startswith(("met", "times", "holder"))}
    assert (shared, wolves.table.turn_limit) == ({"holder": "enemy", "met-4": "on"}, 9)
    assert wolves.draft(wolves.card("Griffin").key)["damage"] == "destroyed"
