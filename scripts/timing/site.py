import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[2] / "manage.py")]
_SITE_VARIABLES = ("WARCHEST_", "DISCORD_", "EMAIL_URL", "DATABASE_URL")


@contextmanager
def throwaway_site() -> Iterator[Path]:
    """Points this process, and those that it starts, at an empty data folder and SQLite."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(_SITE_VARIABLES)}
    with tempfile.TemporaryDirectory() as folder:
        site = {"WARCHEST_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "warchest.settings"}
        with patch.dict(os.environ, kept | site, clear=True):
            yield Path(folder)
