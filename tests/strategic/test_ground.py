"""Who chooses a fight's home edges and mapsheets, and the record of what they chose."""

import pytest

from rules.refusal import Refusal
from rules.strategic import ground, moves
from rules.strategic.costs import Role
from rules.strategic.state import Edge, Ground
from tests.strategic.turns import FAST, RADIO, Turn


def grounds(turn):
    return [fight.ground for fight in turn.game.open_fights]


def test_the_faster_side_chooses_the_edge_and_communication_gear_a_mapsheet():
    turn = Turn(["alpha main", (RADIO, "alpha rear")], [(FAST, "alpha main")]).go("alpha").commit({2: Role.SUPPORT})
    assert grounds(turn) == [Ground(edge_by=1, sheets=1, picks=(1, 0))]
    for side, edge, maps, why in (
        (0, Edge.NORTH, [], "not for Red"),
        (0, None, ["Lake", "Hills"], "1 mapsheet here"),
        (1, Edge.NORTH, ["Lake"], "0 mapsheets"),
        (1, None, [], "Nothing is chosen"),
    ):
        with pytest.raises(Refusal, match=why):
            turn.do(moves.choose_ground, side, 1, edge, maps)
    turn.do(moves.choose_ground, 1, 1, Edge.WEST, []).do(moves.choose_ground, 0, 1, None, ["Lake"])
    assert grounds(turn) == [Ground(1, 1, (1, 0), Edge.WEST, (("Lake",), ()))]
    assert [note.text for note in turn.game.turn.log[-2:]] == [
        "Main battle at Alpha: Blue chose the west edge as its home.",
        "Main battle at Alpha: Red chose the mapsheet “Lake”.",
    ]


def test_a_rear_guard_chooses_the_maps_of_a_raid_and_everything_in_a_pursuit():
    armies = ["alpha main", "alpha main"], ["alpha main", "alpha rear"]
    assert grounds(Turn(*armies).go("alpha").commit({2: Role.RAID}))[1] == Ground(edge_by=0, sheets=1, picks=(0, 1))
    chased = Turn(*armies).go("alpha").commit().do(moves.concede_fight, 1, 1).do(moves.pursue, 0, [1])
    assert grounds(chased) == [Ground(edge_by=1, sheets=1, picks=(0, 1))]


def test_sides_that_want_more_mapsheets_than_there_are_take_turns():
    assert [ground.shared_out(3, wanted) for wanted in ((5, 0), (5, 1), (5, 5))] == [(3, 0), (2, 1), (2, 2)]
    assert ground.sheets_for(Ground(sheets=3, picks=(2, 2), maps=(("Lake", "Hills"), ())), 1) == 1
