from dataclasses import astuple

import pytest

from rules.factions import FACTIONS
from rules.fortune.briefs import BRIEFS
from rules.fortune.contracts import MISSIONS, Mission, contract_terms, rolled_tonnage
from rules.fortune.employers import ERAS, Region, employer_of, era_of, region_of, target_of
from tests.rules.specimens import RULES, marks

TWO_DICE = range(2, 13)


@pytest.mark.parametrize(
    ("size", "low", "middle", "high"), [("small", 100, 150, 200), ("medium", 250, 300, 350), ("large", 400, 500, 600)]
)
def test_tonnage_by_roll(size, low, middle, high):
    assert [rolled_tonnage(RULES, size, roll) for roll in TWO_DICE] == [low] * 3 + [middle] * 5 + [high] * 3


@pytest.mark.parametrize(
    ("mission", "rolls", "terms"),
    [
        ("diversion", [2, 12], (45_000, 20_000, 50, 10)),
        ("assassination", [3], (50_000, 20_000, 50, 12)),
        ("escort", [4, 11], (45_000, 20_000, 50, 12)),
        ("extraction", [5], (30_000, 12_500, 50, 12)),
        ("recon", [6], (40_000, 17_500, 50, 10)),
        ("open_engagement", [7], (60_000, 40_000, 0, 0)),
        ("sabotage", [8], (30_000, 15_000, 50, 12)),
        ("take_the_position", [9], (55_000, 35_000, 0, 12)),
        ("rapid_recon", [10], (30_000, 12_500, 50, 8)),
    ],
)
def test_a_mission_has_its_rolls_and_its_terms(mission, rolls, terms):
    ton = contract_terms(RULES, mission, 1)
    assert [roll for roll in TWO_DICE if MISSIONS[roll] == mission] == rolls
    assert (ton.max_bid.whole, ton.defender_pay.whole, ton.defender_salvage_percent, ton.turns) == terms


def test_the_printed_sabotage():
    terms = contract_terms(RULES, "sabotage", 250)
    assert (terms.max_bid.whole, terms.defender_pay.whole, terms.defender_salvage_percent) == (7_500_000, 3_750_000, 50)
    assert marks(terms.max_bid) == ["derived"]


def test_one_house_rule_scales_all_pay():
    terms = contract_terms(RULES.with_house_rules({"contract.pay_scale": "1/3"}), "extraction", 200)
    assert (terms.max_bid.whole, terms.defender_pay.whole) == (2_000_000, 833_333)


def test_ten_and_up_is_the_periphery():
    assert [region_of(roll) for roll in TWO_DICE] == ["inner_sphere"] * 8 + ["periphery"] * 3


def test_the_nearer_era_is_used():
    assert [era_of(year).year for year in (2750, 3055, 3056, 3151)] == [3025, 3025, 3085, 3085]
    assert [employer_of(year, "inner_sphere", 9) for year in (3025, 3085)] == [
        "capellan_confederation",
        "republic_of_the_sphere",
    ]
    assert [target_of(year, "lyran_commonwealth", 1) for year in (3025, 3085)] == [
        "draconis_combine",
        "clan_jade_falcon",
    ]


@pytest.mark.parametrize("era", ERAS, ids=lambda era: str(era.year))
def test_every_employer_has_six_rivals_and_is_not_one_of_them(era):
    employers = {employer_of(era.year, region, roll) for region in Region for roll in TWO_DICE}
    assert employers == set(era.targets)
    for employer in employers:
        targets = {target_of(era.year, employer, roll) for roll in range(1, 7)}
        assert employer in FACTIONS
        assert targets <= set(FACTIONS) - {employer}


def test_every_mission_has_a_whole_brief():
    assert list(BRIEFS) == list(Mission)
    assert {part[-1] for brief in BRIEFS.values() for part in astuple(brief)} == {"."}
