import atexit
import os
import shutil
import tempfile

# The tests never touch the site, database or mail server that the shell points to.
os.environ["WARCHEST_DATA_DIR"] = tempfile.mkdtemp(prefix="warchest-tests-")
atexit.register(shutil.rmtree, os.environ["WARCHEST_DATA_DIR"], ignore_errors=True)
for name in ("WARCHEST_URL", "DATABASE_URL", "EMAIL_URL"):
    os.environ.pop(name, None)

from warchest.settings import *  # noqa: E402, F403
from warchest.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# A file, not memory, so that threads and the live server lock as they do in production.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
