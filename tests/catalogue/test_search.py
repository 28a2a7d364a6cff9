import pytest

from campaigns.catalogue.feature import BRING_THE_CATALOGUE
from campaigns.core.checklist import checklist
from campaigns.core.search import MOST_HITS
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
