import pytest

from campaigns.catalogue.design_plans import DESIGN
from campaigns.catalogue.importing import import_for_site
from campaigns.catalogue.plans import Options, Verdict
from campaigns.catalogue.starter import install_starter_designs
from campaigns.formats.parcel import Parcel
from campaigns.formats.text import lines_of
from campaigns.formats.unit_lists import unit_list_in


@pytest.fixture
def starter(db):
    install_starter_designs()


@pytest.fixture
def load(db):
    """Imports the content of a list for the site. It tells how many designs were added, changed, kept and skipped."""

    def load(content):
        parcel = Parcel()
        parcel.take("", unit_list_in(lines_of(content)))
        tally = import_for_site(parcel, Options()).tally(DESIGN)
        return tuple(tally[each] for each in (Verdict.ADDED, Verdict.CHANGED, Verdict.UNCHANGED, Verdict.SKIPPED))

    return load
