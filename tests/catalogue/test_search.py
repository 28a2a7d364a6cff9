import re

import pytest
from bs4 import BeautifulSoup

from campaigns.catalogue.feature import BRING_THE_CATALOGUE
from campaigns.catalogue.selectors import design_named
from campaigns.core.checklist import checklist
from campaigns.core.search import MOST_HITS
from rules.refusal import Refusal
from tests import play
from tests.cast import Cast
from tests.catalogue.files import for_campaign, mtf
from tests.formats.lists import megamek, megamek_row

pytestmark = pytest.mark.usefixtures("starter")


def search(person, text):
    return person.client.get(person.campaign.url("search"), {"q": text})


def hits(person, text):
    return search(person, text).context["found"].get("Designs", [])


def test_a_design_is_found_by_any_of_its_names(cast):
    first = hits(cast.spectator, "timber wolf prime")[0]
    assert (first.title, first.detail) == ("Mad Cat (Timber Wolf) Prime", "Heavy 'Mech, BV 2,737")
    assert cast.spectator.client.get(first.path).context["design"].name == first.title
    assert len(hits(cast.spectator, "a")) == MOST_HITS


def test_one_from_a_later_year_shows_only_when_no_other_fits(db):
    player = Cast(year=2820).player
    assert [hit.title for hit in hits(player, "marauder")] == ["Marauder MAD-3R"]
    (fafnir,) = hits(player, "fafnir")
    assert fafnir.detail.endswith("not until 3063")


def test_another_campaigns_design_is_not_found(cast):
    for_campaign(cast, mtf())
    assert [hit.title for hit in hits(cast.player, "badger")] == ["Badger BGR-1"]
    assert hits(Cast(prefix="other-").player, "badger") == []


def test_the_catalogue_is_brought_once_the_campaign_or_the_site_has_imported_designs(cast, load):
    def done(whose):
        return dict(checklist(whose.gm.member))[BRING_THE_CATALOGUE]

    other = Cast(prefix="other-")
    entry = for_campaign(cast, mtf())
    assert (done(cast), done(other)) == (True, False)
    play.take_back(cast.gm, entry)
    assert not done(cast)
    load(megamek(megamek_row("Atlas", "X1")))
    assert (done(cast), done(other)) == (True, True)


@pytest.mark.parametrize(("route", "parameter"), [("designs", "search"), ("search", "q")])
def test_finding_no_design_says_how_to_get_the_rest_to_whoever_can(cast, route, parameter):
    def advice(person):
        page = BeautifulSoup(person.client.get(cast.campaign.url(route), {parameter: "zeus x9"}).text, "html.parser")
        said = page.find(string=re.compile("Is a design missing")).parent
        return "GM" in said.text, [link["href"].removeprefix(cast.campaign.path) for link in said.select("a")]

    assert advice(cast.gm) == (False, ["designs/?more=1#more", "designs/new/"])
    assert advice(cast.player) == (True, ["designs/new/"])
    assert advice(cast.spectator) == (True, [])


def test_only_those_who_can_import_are_shown_the_steps(cast):
    def steps(person):
        page = person.client.get(cast.campaign.url("designs"), {"more": 1})
        return BeautifulSoup(page.text, "html.parser").select_one("details#more[open]").text

    assert "-export units.csv" in steps(cast.gm)
    assert "-export units.csv" not in steps(cast.player)
    assert "Ask a GM" in steps(cast.player)


def test_a_name_that_is_refused_points_to_a_unit_list_until_there_is_one(cast, load):
    with pytest.raises(Refusal, match=r"type it in\. A GM can import thousands more designs"):
        design_named(cast.campaign, "Quixote")
    load(megamek(megamek_row()))
    with pytest.raises(Refusal, match=r"type it in\.$"):
        design_named(cast.campaign, "Quixote")
