import os
import tempfile

os.environ["WARCHEST_DATA_DIR"] = tempfile.mkdtemp(prefix="warchest-tests-")

from warchest.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
