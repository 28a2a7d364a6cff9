from campaigns.contracts.table.panels import panels_of
from tests.tracker.phones import Phone, sign_contract

THUMPER = {"side": "us", "clause": "artillery"}
MINES = {"side": "enemy", "clause": "minefields"}


def test_a_contract_brings_its_turn_limit_its_support_and_its_emplacements(wolves):
    table = wolves.table
    theirs = [card.piece for card in table.cards.values() if card.piece.side == "enemy"]
    assert table.turn_limit == 14
    assert [(piece.name, piece.role, piece.size) for piece in theirs[1:]] == [
        ("Wasp WSP-1A", "Support 1", 0),
        ("Emplacement 1", "", 35),
        ("Emplacement 2", "", 35),
    ]
    wolves.hit(theirs[2].key, "casualties", 35)
    assert wolves.card("Emplacement 1").out


def test_rerolls_count_down(wolves, hawks):
    recon = {"side": "us", "clause": "recon", "turn": 1}
    hawks.tap("initiative", 1, 2, 4, 4, turn=1)
    assert hawks.refused("reroll", **recon) == "That clause belongs to Wolves."
    assert wolves.tap("reroll", 5, 5, **recon).endswith("with 2 left. Wolves won the initiative, 10 to 8")
    wolves.tap("reroll", **recon)
    wolves.tap("reroll", **recon)
    assert wolves.refused("reroll", **recon) == "Recon has no rerolls left."


def test_a_jammer_rerolls_the_enemy_unless_recon_cancels_it(game):
    battle = sign_contract(game, {"spent": {"recon": 1, "comms_jammer": 1}}, {"spent": {"comms_jammer": 1}})
    wolves = Phone(game.player, battle)
    wolves.tap("initiative", 2, 2, 6, 6, turn=1)
    assert wolves.refused("reroll", side="us", clause="recon", turn=1) == "Recon has no rerolls left."
    words = wolves.tap("reroll", 1, 1, side="us", clause="comms_jammer", turn=1)
    assert words == "Comms Jammer: Hawks rerolls, with 2 left. Wolves won the initiative, 4 to 2"


def test_the_thumper_fires_once_a_turn_until_it_is_found(wolves, hawks):
    assert "7 against 9+, scatters 2 hexes south, to 0509" in wolves.tap("thumper", 3, 4, 4, hex="0507", **THUMPER)
    assert wolves.refused("thumper", **THUMPER) == "The Thumper has fired this turn."
    assert wolves.end_turn(4, 4).endswith("finds nothing, 8 against 9+")
    assert "9 against 9+, a hit" in wolves.tap("thumper", 4, 5, **THUMPER)
    hawks.tap("task_force", 1, 1, side="enemy", clause="anti_artillery")
    hawks.back()
    assert hawks.end_turn(6, 6).endswith("finds nothing, 2 against 9+")
    assert "takes out the Thumper" in hawks.end_turn(4, 5)
    assert wolves.refused("thumper", **THUMPER) == "The Thumper has been taken out."
    assert hawks.end_turn() == "Turn 4 ended"


def test_one_strafing_run(wolves):
    run = {"side": "us", "clause": "air_support"}
    assert wolves.tap("strafe", 3, 3, modifiers=2, **run).endswith("6 against 6+, a 10-point hit to the front")
    assert wolves.tap("strafe", 3, 3, modifiers=3, **run).endswith("a miss")
    wolves.end_turn()
    assert wolves.refused("strafe", modifiers=0, **run) == "The one strafing run has been flown."


def test_the_orbital_strike_lands_once_and_tells_only_their_owner_of_the_mines_under_it(game, contract, wolves, hawks):
    strike = {"side": "us", "clause": "orbital_bombardment"}
    assert "sealed" in Phone(game.gm, contract).refused("orbital", **strike)
    assert "at 1113: 12 against 9+, a hit" in wolves.tap("orbital", 6, 6, **strike)
    assert wolves.refused("orbital", **strike) == "Orbital Bombardment has been used."
    struck = [
        [each.hex for p in panels_of(phone.table) for each in p.hexes if each.struck] for phone in (hawks, wolves)
    ]
    assert struck == [["1214"], []]


def test_mines_are_revealed_and_spent_one_by_one(wolves, hawks):
    hawks.tap("reveal", hex="0507", fate="revealed", **MINES)
    assert "explode: 10 damage" in wolves.tap("reveal", hex="0507", fate="spent", **MINES)
    assert hawks.refused("reveal", hex="0507", fate="spent", **MINES) == "Hex 0507 is spent already."


def test_heavy_damage_warns_of_forced_withdrawal_and_the_end_says_whether_time_ran_out(wolves):
    assert "Forced Withdrawal" not in wolves.everything()
    wolves.hit(wolves.card("Hunchback").key, "combat")
    wolves.hit(wolves.card("Wasp").key, "combat")
    shown = wolves.everything()
    assert ["Withdrawal. It may leave the field" in shown, "Withdrawal. It must leave" in shown] == [True, True]
    wolves.tap("end", holder="us")
    assert wolves.draft()["ending"] == "1"
    wolves.tap("turn_limit", turns=1)
    assert wolves.draft()["ending"] == "0"
