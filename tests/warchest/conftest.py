import pytest
from django.conf import settings

from tests import postgres
from tests.warchest.processes import Site


@pytest.fixture(scope="session")
def new_site(tmp_path_factory, django_db_modify_db_settings):
    """Makes a site that has never run, on the kind of database that this pass tests."""

    def make():
        folder = tmp_path_factory.mktemp("site")
        if settings.TEST_DATABASE == "sqlite":
            return Site(folder)
        return Site(folder, DATABASE_URL=postgres.new_database(settings.DATABASES["default"]["HOST"]))

    return make


@pytest.fixture
def site(new_site):
    return new_site()
