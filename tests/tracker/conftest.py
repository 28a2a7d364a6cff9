import pytest

from campaigns.core.house_rules import set_house_rules
from tests import play
from tests.scenes import stage
from tests.tracker.phones import Phone, sign_contract


def _deploy(game, force):
    play.give(game, force, "Foot Platoon (Rifle)")
    play.give(game, force, "Bulldog Medium Tank")
    return play.engage(game, force)


@pytest.fixture
def battle(game, shared_force):
    """A track with two objectives, and the shared lance, a platoon of 28 and a tank."""
    return stage("tracked", lambda: _deploy(game, shared_force))


@pytest.fixture
def erik(game, battle):
    return Phone(game.player, battle)


@pytest.fixture
def partner(game, battle):
    return Phone(game.partner, battle)


@pytest.fixture
def marauder(erik):
    return erik.card("Marauder").key


def _sign(game):
    set_house_rules(game.gm.call(), figures={"clause_points.base": "12"})
    attacker = {
        "spent": {"recon": 1, "artillery": 2, "air_support": 1, "orbital_bombardment": 4, "time_limit": 2},
        "hexes": {"orbital_bombardment": "1113"},
    }
    defender = {
        "spent": {"anti_artillery": 1, "minefields": 2, "weapons_emplacement": 2, "hidden_units": 1},
        "hexes": {"minefields": "0507 0608 1214"},
        "hidden": {2: "1416"},
        "weapon": "laser",
        "upgrade": "reinforced",
    }
    return sign_contract(game, attacker, defender)


@pytest.fixture
def contract(game):
    """Its battle, with nearly every clause that bears on play."""
    return stage("signed for the table", lambda: _sign(game))


@pytest.fixture
def wolves(game, contract):
    return Phone(game.player, contract)


@pytest.fixture
def hawks(game, contract):
    return Phone(game.rival, contract)
