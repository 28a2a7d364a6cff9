"""The force generator's shares of Omni, Clan and upgraded designs."""

import pytest

from campaigns.formats.era_tables import era_tables
from campaigns.formats.reading import read_file
from campaigns.formats.tech_shares import BASIC, CLAN, OMNI, UPGRADED, Tech, balanced
from tests.catalogue.files import era

TECHS = {
    "Wasp": Tech(BASIC, False),
    "Raven": Tech(UPGRADED, False),
    "Owens": Tech(UPGRADED, True),
    "Adder": Tech(CLAN, True),
}
EVEN = dict.fromkeys(TECHS, 25.0)


@pytest.mark.parametrize(
    ("percents", "expected"),
    [
        ({}, EVEN),
        ({OMNI: 30, CLAN: 10, UPGRADED: 50}, {"Wasp": 40, "Raven": 30, "Owens": 20, "Adder": 10}),
        ({OMNI: 0, CLAN: 0, UPGRADED: 10}, {"Wasp": 90, "Raven": 10}),
        ({CLAN: 70}, {"Wasp": 10, "Raven": 10, "Owens": 10, "Adder": 70}),
    ],
)
def test_a_table_meets_every_share_at_once(percents, expected):
    assert balanced(EVEN, TECHS, percents) == pytest.approx(expected, abs=0.1)


def test_unknown_designs_keep_their_weight_and_no_table_is_emptied():
    weights = {"Wasp": 3.0, "Mystery": 1.0}
    assert balanced(weights, {"Wasp": TECHS["Wasp"]}, {OMNI: 100, CLAN: 100}) == weights


def test_shares_go_by_rating_and_kind_and_come_from_a_parent():
    shares = b"<factions><faction key='IS'><pctSL>0,20,40,60,80</pctSL><pctSL unitType='Vehicle'>100</pctSL>"
    shares += b"<pctClan>many</pctClan></faction></factions>"
    file = read_file(era(dict.fromkeys(("Wasp", "Raven"), ("IS:4", {"": "IS:4"}))).replace(b"<factions/>", shares))
    tables = era_tables([file], {}, "mercenary", 3067, TECHS.get)
    ravens = [sum(row.weight for row in table.entries if row.name == "Raven") for table in tables]
    assert ravens == [16_000, 12_000, 8000, 4000, 0]
    assert len(file.warnings) == 1
    assert "many" in file.warnings[0]
