import pytest

from campaigns.catalogue.starter import install_starter_designs


@pytest.fixture
def starter(db):
    install_starter_designs()
