"""MekBay's `.mul` files, and damage in places that no reader knows."""

import pytest

from campaigns.formats.mul import read_mul
from campaigns.imports.forces.reading import as_json
from rules.ruleset import default_ruleset
from tests.imports.files import CT, at, entity, hit, tag


def named(name, index=0, **damage):
    return at(index, **damage).replace(">", f"> {name}", 1)


def read(*inside, name="Test Unit", moves="Biped"):
    content = tag("unit", entity(name, *inside, moves=moves), version="mekbay-0.1.0").encode()
    found = as_json(default_ruleset(), read_mul(content), {})
    return found["units"][0], found["warnings"]


@pytest.mark.parametrize(
    ("moves", "inside", "damage", "reason"),
    [
        ("Biped", [at(CT, hit(1, "Engine"), hit(2, "XL Engine"))], "crippled", "2 engine hits"),
        ("Biped", [at(0, hit(2, "Sensors"), hit(5, "Sensors"))], "crippled", "sensors lost"),
        ("Biped", [at(0, hit(2, "Sensors"), hit(4, "Remote Sensors"))], "heavy", "the sensors and Remote Sensors"),
        ("Biped", [at(0, hit(3, "Cockpit"))], "crippled", "cockpit destroyed"),
        ("Quad", [at(index, gone=True) for index in (9, 10, 12)], "crippled", "3 legs lost"),
        ("Tracked", [named("LS", armor="Destroyed"), named("TU", armor=3)], "crippled", "no armor left on the left"),
        ("VTOL", [named("RO", gone=True)], "crippled", "rotor destroyed"),
        ("Tracked", [named("RRLS", structure=2)], "heavy", "in the rear left"),
        ("Aerodyne", [named("LWG", armor=2)], "minor", "armor damage only"),
        ("Aerodyne", [named("Structural Integrity", structure="Destroyed")], "destroyed", "no structural integrity"),
        ("Jump", [named("T2", gone=True)], "heavy", "1 of 4 troopers lost"),
    ],
)
def test_its_own_names_and_numbers_are_judged_as_megameks_are(moves, inside, damage, reason):
    unit, warnings = read(*inside, moves=moves)
    assert (unit["damage"], warnings) == (damage, [])
    assert reason in unit["reason"]


@pytest.mark.parametrize(
    ("inside", "damage", "words"),
    [
        (at(14, structure=2), "heavy", "damage in its location 14, which Warchest cannot place"),
        (named("XYZ", armor=2), "minor", "damage in its location XYZ"),
        (at("left", armor=2), None, 'its location, "left", is not a number'),
        (at(CT, '<armor points="3" type="Inner"/>'), None, 'its type, "Inner", is not Rear or Internal'),
        ('<motive damage="some"/>', None, 'its damage, "some", is not a number'),
    ],
)
def test_what_is_not_understood_is_named_and_never_read_as_undamaged(inside, damage, words):
    unit, (warning,) = read(inside)
    assert unit.get("damage") == damage
    assert words in warning
