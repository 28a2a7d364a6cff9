import pytest

from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import designs_in, require_allowed
from campaigns.core.models import Campaign
from rules.refusal import Refusal
from tests.formats.lists import megamek, megamek_row


@pytest.fixture(autouse=True)
def designs(load):
    years = [megamek_row(name, "", year=year) for name, year in [("Now", 3025), ("Later", 3026), ("Undated", "")]]
    load(megamek(*years, megamek_row("Homemade", "", canon="Non-Canon")))


@pytest.mark.parametrize(("unofficial", "more"), [(False, set()), (True, {"Homemade"})])
def test_the_year_and_the_gm_limit_designs(unofficial, more):
    campaign = Campaign(year=3025, allow_unofficial=unofficial)
    assert {design.name for design in designs_in(campaign)} == {"Now", "Undated", *more}
    for design in designs_in(campaign):
        require_allowed(campaign, design)


@pytest.mark.parametrize(("name", "cause"), [("Later", "dates from 3026"), ("Homemade", "is unofficial")])
def test_a_refusal_names_its_cause(name, cause, django_assert_num_queries):
    design = Design.objects.get(name=name)
    with django_assert_num_queries(0), pytest.raises(Refusal, match=cause) as refused:
        require_allowed(Campaign(year=3025), design, field="into")
    assert refused.value.field == "into"
