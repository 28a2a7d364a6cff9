"""What must hold of any run of marks."""

import random

import msgspec
import pytest

from rules.dice import RandomDice
from rules.ruleset import default_ruleset
from rules.sheets import acts, heat, movement, pencil, play, reading, rolls, verdict
from rules.sheets.printed import layout_of
from rules.sheets.state import Marks, Mode, Sheet, Side, Table
from rules.units import Damage, worst
from tests.builds import ATLAS, AXMAN, HOVER, LOCUST, OMNI, PLATOON, QUAD, SUITS, TANK, VTOL

MECHS = {"atlas": ATLAS, "locust": LOCUST, "axman": AXMAN, "quad": QUAD, "omni": OMNI}
EVERY = MECHS | {"tank": TANK, "vtol": VTOL, "hover": HOVER, "suits": SUITS, "platoon": PLATOON}


@pytest.mark.parametrize("name", MECHS)
def test_no_damage_is_lost_or_made_in_transfer(name):
    """A hit takes exactly its points from the faces and structure on its way inward, or all that they had. Beyond
    that, only what goes with a destroyed location is marked."""
    layout, chance = layout_of(MECHS[name]), random.Random(name)
    for _ in range(25):
        sheet = Sheet()
        while not reading.destroyed(layout, sheet.marks):
            hit = acts.Hit(chance.choice(list(layout.locations)), chance.randint(1, 40), chance.choice(list(Side)))
            before, sheet = sheet.marks, play.apply(layout, sheet, hit, "k")
            way, key = [], hit.location
            while key:
                way.append(key)
                key = layout.locations[key].inward
            faces = [f"{key}_rear" if hit.side == Side.REAR and key.endswith("t") else key for key in way]

            def left(marks, way=way, faces=faces):
                armor = sum(reading.armor_left(layout, marks, face) for face in faces)
                return armor + sum(reading.structure_left(layout, marks, key) for key in way)

            assert left(before) - left(sheet.marks) == min(hit.damage, left(before))
            for key, location in layout.locations.items():
                if reading.gone(layout, sheet.marks, key):
                    assert not any(reading.armor_left(layout, sheet.marks, face) for face in location.faces)
                    assert (
                        key in way
                        or reading.gone(layout, before, key)
                        or reading.gone(layout, sheet.marks, location.inward)
                    )
                    continue
                for face in location.faces.keys() - faces:
                    assert sheet.marks.armor.get(face) == before.armor.get(face)
                assert key in way or sheet.marks.structure.get(key) == before.structure.get(key)


def any_act(layout, chance):
    side, places = chance.choice(list(Side)), [key for key, each in layout.locations.items() if each.structure]
    weapons = [each.key for each in layout.weapons] or ["none"]
    return chance.choice(
        [
            acts.Hit(chance.choice(places), chance.randint(0, 12), side, chance.random() < 0.3, chance.random() < 0.2),
            acts.Attack(chance.randint(1, 10), side, chance.choice(list(Table))),
            acts.Attack(1, side, rack=10, group=5),
            acts.Fire(chance.choice(weapons), chance.randint(0, 2)),
            acts.Fire(chance.choice(weapons)),
            acts.Move(chance.choice(list(Mode)), 3),
            acts.AddHeat(15),
            *(acts.Pilot(), acts.Stand(), acts.EndPhase(), acts.EndTurn()),
        ]
    )


def battle(layout, seed):
    chance, dice, sheet, log = random.Random(seed), RandomDice(seed), Sheet(), []
    for _ in range(40):
        log.append((str(len(log)), any_act(layout, chance)))
        sheet = play.replay(layout, sheet, log[-1][1], log[-1][0])
        for answer in play.roll_all(layout, sheet, dice) if chance.random() < 0.7 else ():
            log.append((str(len(log)), answer))
            sheet = play.apply(layout, sheet, answer, log[-1][0])
    return log


def folded(layout, log):
    sheets = [Sheet()]
    for key, act in log:
        sheets.append(play.replay(layout, sheets[-1], act, key))
    return sheets


@pytest.mark.parametrize("name", EVERY)
def test_a_sheet_stays_whole_and_only_gets_worse(name):
    layout, rules = layout_of(EVERY[name]), default_ruleset()
    for seed in range(3):
        level = Damage.NONE
        for sheet in folded(layout, battle(layout, seed)):
            assert pencil.within(layout, sheet.marks) == sheet.marks == Marks.from_json(sheet.marks.to_json())
            now = verdict.level(rules, layout, sheet.marks).damage
            level = worst(level, now)
            assert now == level == verdict.standing(rules, layout, sheet).damage
            assert min(*movement.movement(layout, sheet), heat.heat_after(layout, sheet).whole) >= 0
            assert len({due.key for due in sheet.due}) == len(sheet.due)
            assert all((asked := rolls.question(layout, sheet, due)).dice or asked.choices for due in sheet.due)


@pytest.mark.parametrize("name", EVERY)
def test_taking_marks_back_restores_the_sheet(name):
    """Earlier sheets are untouched by later marks, and a log with any one mark gone still folds."""
    layout = layout_of(EVERY[name])
    log = msgspec.json.decode(msgspec.json.encode(battle(layout, 7)), type=list[tuple[str, acts.Act]])
    sheets, chance = folded(layout, log), random.Random(name)
    for cut in chance.sample(range(len(log)), 5):
        assert folded(layout, log[:cut])[-1] == sheets[cut]
        last = folded(layout, log[:cut] + log[cut + 1 :])[-1]
        assert pencil.within(layout, last.marks) == last.marks
