"""The site's own settings, on the database that WARCHEST_TEST_DATABASE names: sqlite (the default) or postgres."""

import atexit
import os
import shutil
import tempfile

TEST_DATABASE = os.environ.get("WARCHEST_TEST_DATABASE") or "sqlite"
if TEST_DATABASE not in ("sqlite", "postgres"):
    raise SystemExit("WARCHEST_TEST_DATABASE must be sqlite or postgres.")

# The tests never touch the site, database or mail server that the shell points to.
os.environ["WARCHEST_DATA_DIR"] = tempfile.mkdtemp(prefix="warchest-tests-")
atexit.register(shutil.rmtree, os.environ["WARCHEST_DATA_DIR"], ignore_errors=True)
for name in (
    "WARCHEST_URL",
    "WARCHEST_SIGN_UP",
    "DATABASE_URL",
    "EMAIL_URL",
    "DISCORD_CLIENT_ID",
    "DISCORD_CLIENT_SECRET",
):
    os.environ.pop(name, None)

from warchest import environment  # noqa: E402
from warchest.settings import *  # noqa: E402, F403
from warchest.settings import CACHES, DATA_DIR, DATABASES  # noqa: E402

if TEST_DATABASE == "postgres":
    # The empty data folder stands as the host until conftest.py has started a cluster.
    DATABASES["default"] = environment.database("postgres://postgres@:5432/warchest", DATA_DIR)
    DATABASES["default"]["HOST"] = str(DATA_DIR)
    # Race tests run more threads than a worker does.
    DATABASES["default"]["OPTIONS"]["pool"]["max_size"] = 50
else:
    # A file, not memory, so that threads and the live server lock as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += " PRAGMA synchronous=OFF;"
    # A test's writes stay in memory until they are rolled back, and each statement is parsed once.
    DATABASES["default"]["OPTIONS"]["init_command"] += " PRAGMA cache_size=-64000; PRAGMA temp_store=MEMORY;"
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 4000

CACHES = CACHES | {"throttle": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client would list all static files anew.
WHITENOISE_AUTOREFRESH = True
