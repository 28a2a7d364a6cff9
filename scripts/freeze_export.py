"""Freezes a small campaign as an export that every later release must open: .venv/bin/python scripts/freeze_export.py

Run it for each release. It replaces only this release's own file.
"""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    command = [sys.executable, "-m", "pytest", "-qs", "--nomigrations", "--tb=short", "tests/transfer/freezing.py"]
    sys.exit(subprocess.run(command, cwd=Path(__file__).resolve().parents[1], check=False).returncode)
