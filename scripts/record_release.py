"""Records what a release offers, in tests/release/VERSION/: .venv/bin/python scripts/record_release.py COMMIT

Run it once for each release, with that release's packages installed. The commit's own code does the work, in a
temporary copy, and only that version's folder is replaced.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RECORDS = ROOT / "tests" / "release"


def main(commit: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, stdout=subprocess.PIPE)
        subprocess.run(["tar", "x"], cwd=folder, check=True, input=archive.stdout)
        shutil.copytree(RECORDS, Path(folder, "tests", "release"), dirs_exist_ok=True)
        variables = {"PYTHONPATH": folder, "WARCHEST_DATA_DIR": f"{folder}/data", "DATABASE_URL": "", "EMAIL_URL": ""}
        variables |= {"DJANGO_SETTINGS_MODULE": "warchest.settings", "WARCHEST_URL": ""}
        command = [sys.executable, "-m", "tests.release.recording", RECORDS]
        return subprocess.run(command, cwd=folder, env=os.environ | variables, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
