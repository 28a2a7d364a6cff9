"""Times `warchest import` of a MegaMek export into a new site, and of ten times its rows.

Then finds how long another writer waits for SQLite, during an import for the site and one for a campaign.

Run it as `python -m scripts.timing.catalogue EXPORT.csv`.
"""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from scripts.timing.site import MANAGE, throwaway_site

HEADER_LINES = 3
MODEL = 3
FOR_A_CAMPAIGN = """
from pathlib import Path
from accounts.models import User
from campaigns.catalogue.importing import import_for_campaign
from campaigns.core.call import Call
from campaigns.core.founding import start_campaign
from campaigns.core.models import Campaign
from campaigns.formats.parcel import Parcel
gm, campaign = User.objects.create_user("gm"), Campaign(name="Timed", year=3150)
start_campaign(Call(campaign, gm))
(parcel := Parcel()).add("units.csv", Path({file!r}).read_bytes())
print(flush=True)
import_for_campaign(Call(campaign, gm), name="units.csv", parcel=parcel)
"""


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


def longest_wait(text: str, *, for_campaign: bool) -> float:
    """Of a writer who asks for the database 20 times a second, and waits as the server's connections do."""
    with throwaway_site() as folder:
        (file := folder / "units.csv").write_text(text, "utf-8")
        subprocess.run([*MANAGE, "migrate"], check=True, capture_output=True)
        script = ["shell", "--no-imports", "-v0", "-c", FOR_A_CAMPAIGN.format(file=str(file))]
        command, longest = [*MANAGE, *(script if for_campaign else ["import", str(file)])], 0.0
        with (
            closing(sqlite3.connect(folder / "warchest.sqlite3", timeout=600, isolation_level=None)) as writer,
            subprocess.Popen(command, stdout=subprocess.PIPE if for_campaign else subprocess.DEVNULL) as process,
        ):
            if process.stdout:
                # Founding the campaign is no part of it.
                process.stdout.readline()
            while process.poll() is None:
                started = time.monotonic()
                writer.execute("BEGIN IMMEDIATE")
                longest = max(longest, time.monotonic() - started)
                writer.execute("COMMIT")
                time.sleep(0.05)
        if process.returncode:
            sys.exit("The import failed.")
        return longest


if __name__ == "__main__":
    export = Path(sys.argv[1]).read_text("utf-8", errors="replace").splitlines()
    for times in (1, 10):
        result = measure(multiplied(export, times))
        print(f"{times * (len(export) - HEADER_LINES):,} rows: {result}")
    for whom, own in (("the site", False), ("a campaign", True)):
        wait = longest_wait(multiplied(export, 1), for_campaign=own)
        print(f"Others' writes waited {wait:.2f} s at most during an import for {whom}. The target is 1 s.")
