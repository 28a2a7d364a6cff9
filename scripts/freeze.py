"""Freezes the demo site as a backup that every later release must restore: .venv/bin/python scripts/freeze.py

Run it for each release, once its migrations are final. It replaces only this release's own backup.
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.warchest.backups import FROZEN
from tests.warchest.processes import Site
from warchest import __version__


def main() -> None:
    backup = FROZEN / f"{__version__}.backup"
    FROZEN.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), DATABASE_URL="")
        if site.run("makemigrations", "--check", "--dry-run")[0]:
            sys.exit("The models have changed since the last migration. Run makemigrations first.")
        demo = site.do("demo", "--league", "--json")
        site.do("backup", backup)
    backup.chmod(0o644)
    backup.with_suffix(".json").write_text(demo)
    print(f"Wrote {backup}, and the demo's sign-ins beside it. Commit both.")


if __name__ == "__main__":
    main()
