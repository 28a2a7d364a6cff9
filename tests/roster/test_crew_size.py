import pytest

from campaigns.market.purchases import hire_crew
from campaigns.roster.actions import assign_crew
from rules.refusal import Refusal
from tests import play


def test_a_ships_crew_moves_to_a_smaller_ship_but_not_a_larger_one(game, force):
    small, large = (play.give(game, force, name, crewed=False) for name in ("Broadsword (2979)", "Union (2708)"))
    hire_crew(game.player.call(), force=force, unit=small)
    with pytest.raises(Refusal, match="was hired for something smaller than Union"):
        assign_crew(game.player.call(), unit=large, crew=play.fresh(small).crew, swap=True)
    hire_crew(game.player.call(), force=force, unit=large)
    big_crew = play.fresh(large).crew
    with pytest.raises(Refusal, match="was hired for something smaller than Union"):
        assign_crew(game.player.call(), unit=small, crew=big_crew, swap=True)
    assign_crew(game.player.call(), unit=small, crew=None)
    assign_crew(game.player.call(), unit=small, crew=big_crew, swap=True)
    assert (play.fresh(small).crew, play.fresh(large).crew) == (big_crew, None)
