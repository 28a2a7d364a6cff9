"""Figures that the sources give in a sentence, and not in a table, follow house rules too."""

from fractions import Fraction

import pytest

from rules.chaos.rating import force_rating
from rules.chaos.tracks import mapsheets
from rules.fortune.clauses import agree_clauses, clause_points
from rules.house import checked
from rules.refusal import Refusal
from rules.ruleset import ruleset_under
from rules.units import Kind, Spec, TechBase

HOUSE = {
    "clause_price.artillery": "1",
    "clause_rights.salvage": "10",
    "clause_rights.compensation": "30",
    "technology.weight.clan": "3",
    "track.infantry_share": "1",
}
RULES = ruleset_under(checked(HOUSE))


def agreed(**spent):
    points = clause_points(RULES, faction_points=15)
    return agree_clauses(RULES, spent, points, side="attacker", mission="recon", size="small")


def test_clauses():
    terms = agreed(artillery=1, salvage_rights=2, loss_compensation=2)
    assert (terms.points_left.whole, terms.salvage_percent, terms.loss_percent) == (1, 20, 60)
    with pytest.raises(Refusal, match="Artillery takes 1 point"):
        agreed(artillery=2)


def test_clan_units_and_infantry():
    lance = [Spec(Kind.MECH, Fraction(50), tech_base=TechBase.CLAN), *[Spec(Kind.MECH, Fraction(50))] * 3]
    assert force_rating(RULES, lance, "lance").technology.whole == 75
    assert mapsheets(RULES, units=4, infantry=8).whole == 3
