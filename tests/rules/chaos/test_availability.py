import pytest

from rules.chaos.availability import ROWS, Origin, availability_target, origin_of, row_for
from rules.refusal import Refusal
from rules.units import Kind, Rating, RulesLevel, WeightClass
from tests.rules.specimens import RULES, marks

LIGHT, MEDIUM, HEAVY, ASSAULT = WeightClass


def target(row, weight=None, table=Origin.OWN, **details):
    return availability_target(RULES, row, weight_class=weight, table=table, **details).whole


def test_every_row():
    assert {row: target(row) for row in ROWS} == {
        **{"a": 7, "b": 6, "c": 5, "d": 4, "f": 3, "experimental": 9, "aerospace": 5},
        **{"vehicle": 4, "introductory_vehicle": 3, "infantry_equipment": 4, "battle_armor": 7},
        **{"advanced_infantry": 7, "ship": 8},
    }
    assert (RULES["market.sp"].value, RULES["market.rolls"].value) == (75, 4)


def test_eriks_rolls():
    sharks = origin_of("clan_diamond_shark", faction="mercenary")
    assert target("b", HEAVY, sharks) == 10  # his 11 still finds the Glass Spider
    assert target("b", None, sharks) == 9  # as printed, with no weight modifier
    assert target("b", LIGHT, sharks) == 8  # his 4 fails


def test_bobs_four_rolls():
    falcons, league = (origin_of(table, faction="mercenary") for table in ("clan_jade_falcon", "star_league"))
    padilla = row_for(Kind.VEHICLE, Rating.A, clan=False, level=RulesLevel.ADVANCED)
    assert target("b", MEDIUM, specific=True) == 7
    assert target("a", LIGHT, falcons, specific=True) == 10
    assert target("d", ASSAULT) == 6
    assert target(padilla, HEAVY, league, specific=True) == 7


def test_the_table_of_the_realm_that_a_force_stands_in_counts_as_its_own():
    tables = ("mercenary", "capellan_confederation", "federated_suns", "clan_wolf")
    origins = [origin_of(table, faction="mercenary", realm="capellan_confederation") for table in tables]
    assert origins == ["own", "own", "inner_sphere", "clan"]


def test_any_foreign_table_is_one_harder_for_a_clan_force():
    assert [target("a", table=table, clan_force=True) for table in Origin] == [7, 8, 8]
    assert marks(availability_target(RULES, "a", table=Origin.CLAN, clan_force=True)) == ["printed", "ours"]


def test_weight_counts_only_where_there_are_weight_classes():
    assert [target("vehicle", weight) for weight in WeightClass] == [3, 4, 5, 6]
    assert [target(row, ASSAULT) for row in ("battle_armor", "advanced_infantry", "ship")] == [7, 7, 8]


def test_twelve_may_be_rolled_for_and_thirteen_may_not():
    assert target("a", ASSAULT, Origin.CLAN) == 12
    with pytest.raises(Refusal, match="would be 13"):
        target("a", ASSAULT, Origin.CLAN, specific=True)


@pytest.mark.parametrize(
    ("kind", "rating", "clan", "level", "row"),
    [
        ("mech", "c", False, None, "c"),
        ("fighter", "a", False, None, "aerospace"),
        ("fighter", "b", True, None, "b"),
        ("vehicle", "a", False, "introductory", "introductory_vehicle"),
        ("vehicle", "f", False, "standard", "vehicle"),
        ("vehicle", "d", False, None, "introductory_vehicle"),
        ("vehicle", "c", False, None, "vehicle"),
        ("vehicle", "d", True, None, "vehicle"),
        ("battle_armor", "d", False, None, "battle_armor"),
        ("infantry", "d", False, "advanced", "advanced_infantry"),
        ("jumpship", "d", False, None, "ship"),
    ],
)
def test_the_row_for_a_unit(kind, rating, clan, level, row):
    assert row_for(Kind(kind), Rating(rating), clan=clan, level=level and RulesLevel(level)) == row


def test_an_experimental_unit_of_any_kind_starts_from_nine():
    assert {target(row_for(kind, Rating.F, clan=False, level=RulesLevel.EXPERIMENTAL)) for kind in Kind} == {9}
