import pytest

from rules.dice import RandomDice, chance_of, checked
from rules.refusal import Refusal


def test_seeded_dice_repeat_and_show_every_face():
    faces = RandomDice(7).roll(200, 6)
    assert faces == RandomDice(7).roll(200, 6)
    assert set(faces) == {1, 2, 3, 4, 5, 6}


def test_dice_with_no_seed_never_repeat(monkeypatch):
    monkeypatch.undo()
    assert RandomDice().roll(200, 6) != RandomDice().roll(200, 6)


def test_real_dice_are_taken_as_read():
    assert checked([1, 6], 2, 6) == (1, 6)


@pytest.mark.parametrize("faces", [[], [3], [3, 3, 3], [0, 3], [3, 7]])
def test_impossible_dice_are_refused(faces):
    with pytest.raises(Refusal, match="Enter 2 dice, each from 1 to 6"):
        checked(faces, 2, 6)


def test_one_die_is_a_die():
    with pytest.raises(Refusal, match="Enter one die, from 1 to 8"):
        checked([9], 1, 8)


def test_the_odds_on_two_dice():
    assert [chance_of(target) * 36 for target in (2, 7, 10, 12, 13)] == [36, 21, 6, 1, 0]
