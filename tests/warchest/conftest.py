from urllib.parse import quote
from uuid import uuid4

import psycopg
import pytest

from tests.warchest.processes import Site


@pytest.fixture
def site(tmp_path, settings, django_db_modify_db_settings):
    """A site that has never run, on the kind of database that this pass tests."""
    if settings.TEST_DATABASE == "sqlite":
        return Site(tmp_path)
    host, name = settings.DATABASES["default"]["HOST"], f"site_{uuid4().hex}"
    with psycopg.connect(host=host, port=5432, user="postgres", autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    return Site(tmp_path, DATABASE_URL=f"postgres://postgres@{quote(host, safe='')}:5432/{name}")
