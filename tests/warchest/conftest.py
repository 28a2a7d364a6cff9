import shutil

import psycopg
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


@pytest.fixture(scope="session")
def started_site(new_site):
    """Makes a copy of a site that has been started once, since a first start is slow."""
    with (first := new_site()).serving("--workers", "1") as server:
        server.terminate()
        server.wait()

    def copy():
        shutil.copytree(first.data, (site := new_site()).data)
        if settings.TEST_DATABASE == "postgres":
            source, target = (each.variables["DATABASE_URL"].rpartition("/")[2] for each in (first, site))
            host = settings.DATABASES["default"]["HOST"]
            with psycopg.connect(host=host, port=5432, user="postgres", autocommit=True) as admin:
                admin.execute(f"DROP DATABASE {target}")
                admin.execute(f"CREATE DATABASE {target} TEMPLATE {source}")
        return site

    return copy


@pytest.fixture
def site(started_site):
    return started_site()
