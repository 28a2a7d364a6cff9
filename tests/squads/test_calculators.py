import pytest

from tests.reference.conftest import ask  # noqa: F401

GUNNER = {"armor": "power", "weapons": ["gatling"], "ammunition": ["clips"] * 6, "jetpack": "heavy_jetpack"}


@pytest.mark.parametrize(
    ("name", "body", "expected"),
    [
        ("fire", {"weapon": "gatling", "hexes": 0, "targets": 3}, {"chance": 11, "odds": 1}),
        ("fire", {"weapon": "smoke_grenade", "hexes": 3, "wounded": True, "terrain": 7}, {"chance": 2, "odds": 0.3}),
        ("fire", {"weapon": "armour_piercing_missile", "hexes": 40, "unseen": True}, {"chance": 0}),
        ("fire", {"weapon": "steel", "hexes": 0}, "is for assaults"),
        ("fire", {"weapon": "pistol"}, "hexes:"),
        ("damage", {"weapon": "gatling", "effect_roll": 7}, {"effect": "kill", "knock_out": True, "blind": False}),
        ("damage", {"weapon": "flare_missile", "armor": "power", "effect_roll": 8}, {"effect": "none", "blind": True}),
        ("damage", {"weapon": "mono", "armor": "power", "effect_roll": 8}, "penetration_roll:"),
        (
            "damage",
            {"weapon": "mono", "armor": "power", "penetration_roll": 8, "effect_roll": 0},
            {"malfunction_check": True},
        ),
        ("assault", {"defender_skill": 2, "defender_shaken": True}, {"chance": 7}),
        ("movement", {"steps": ["woods", "woods", "wall", "clear"]}, {"movement_points": 6}),
        ("movement", {"mover": "large_vehicle", "steps": ["woods"]}, "bars that to a large vehicle"),
        ("crew", {"crew_points": 6, "actions": ["move_fast", "snap_fire", "snap_fire"]}, {"spent": 5, "left": 1}),
        ("squad", {"soldiers": [GUNNER] * 2}, {"weapon_points": 31, "bonus_points": 20}),
        ("squad", {"soldiers": [GUNNER] * 3}, "30 bonus points"),
    ],
)
def test_a_calculator_gives_a_result_or_says_why_not(ask, name, body, expected):  # noqa: F811
    answer = ask(f"ambush-{name}", body).json()
    if isinstance(expected, str):
        assert expected in answer["detail"]
    else:
        assert {key: answer[key] for key in expected} == expected
