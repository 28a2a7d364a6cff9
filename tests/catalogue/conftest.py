import pytest

from campaigns.catalogue.importing import import_unit_list
from campaigns.catalogue.starter import install_starter_designs
from campaigns.formats.unit_lists import read_unit_list


@pytest.fixture
def starter(db):
    install_starter_designs()


@pytest.fixture
def load(db):
    """Imports the content of a list."""
    return lambda content: import_unit_list(read_unit_list(content))
