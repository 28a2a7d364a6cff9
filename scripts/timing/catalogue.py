"""Times `warchest import` of a MegaMek export into a new site, and of ten times its rows.

Run it as `python -m scripts.timing.catalogue EXPORT.csv`.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

from scripts.timing.site import MANAGE, throwaway_site

HEADER_LINES = 3
MODEL = 3


def multiplied(lines: list[str], times: int) -> str:
    """Each copy of a row gets a model of its own."""
    rows = [line.split(",") for line in lines[HEADER_LINES:]]
    copies = (
        ",".join([*cells[:MODEL], f"{cells[MODEL]} x{copy}" if copy else cells[MODEL], *cells[MODEL + 1 :]])
        for copy in range(times)
        for cells in rows
    )
    return "\n".join([*lines[:HEADER_LINES], *copies])


def timed_import(path: Path) -> str:
    """Call it in a throwaway site."""
    subprocess.run([*MANAGE, "migrate"], check=True, capture_output=True)
    started = time.monotonic()
    process = subprocess.Popen([*MANAGE, "import", str(path)], stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The import failed.")
    seconds, working = time.monotonic() - started, usage.ru_utime + usage.ru_stime
    return f"{seconds:.1f} s by the clock, {working:.1f} s of processor time, {usage.ru_maxrss / 1024:.0f} MB"


def measure(text: str) -> str:
    with throwaway_site() as folder:
        file = folder / "units.csv"
        file.write_text(text, "utf-8")
        return timed_import(file)


if __name__ == "__main__":
    export = Path(sys.argv[1]).read_text("utf-8", errors="replace").splitlines()
    for times in (1, 10):
        result = measure(multiplied(export, times))
        print(f"{times * (len(export) - HEADER_LINES):,} rows: {result}")
