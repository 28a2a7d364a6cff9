"""Puts real servers through faults, on both databases: .venv/bin/python scripts/faults.py

Every site and PostgreSQL cluster is its own and is thrown away. The first fault that is not survived ends the run.
"""

import argparse
import errno
import os
import shutil
import signal
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"

import django

django.setup()

from tests import postgres  # noqa: E402
from tests.accounts.people import sign_up_form  # noqa: E402
from tests.warchest import faults  # noqa: E402
from tests.warchest.backups import back_up, demo_of, frozen, restored, tables_of  # noqa: E402
from tests.warchest.processes import Site, Visitor, finish  # noqa: E402

LARGEST_DISK = 2**30
AS_SHIPPED = "-c listen_addresses="


@contextmanager
def full(disk):
    with tempfile.TemporaryFile(dir=disk, buffering=0) as ballast:
        try:
            while True:
                ballast.write(bytes(4096))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        yield


def say(text):
    print(f"  {text}", flush=True)


def sign_up_together(table):
    def sign_up(number):
        name = f"pilot{time.time_ns()}.{number}"
        status, page = Visitor().post(f"{table.url}/accounts/signup/", sign_up_form(name, next="/accounts/"))
        return status, f"<h1>{name}</h1>" in page

    with table.playing(phones=1), ThreadPoolExecutor(30) as pool:
        answers = list(pool.map(sign_up, range(30)))
    assert answers == [(200, True)] * 30, answers
    say("30 sign-ups at once, during play: all made.")


def couriers_catch_up(site):
    def caught_up():
        return all(
            each["noticed_entry"] == each["last_entry"] for each in tables_of(back_up(site))["campaigns.campaign"]
        )

    faults.until(caught_up)
    say("The couriers have caught up with every entry.")


def try_site(site, host, backup, options):
    """Returns a backup that was taken during play."""
    restored(site, backup)
    say(f"Restored a backup, row for row. {site.do('audit').strip()}")
    table = faults.Table(site, demo_of(frozen()[-1]))
    with faults.killed_in_mid_write(table, options.kills) as server:
        table.check_books()
        say(f"{options.kills} kills: {len(table.answers)} writes kept once; {len(table.cut_off)} cut off.")
        for seconds in (0, 40) if host else ():
            took = faults.outage(table, faults.postgres_down(host, AS_SHIPPED, seconds))
            say(f"PostgreSQL crashed for {seconds} s or more: 503, then a write {took:.1f} s after its return.")
        if host:
            took = faults.outage(table, faults.postgres_frozen(host))
            say(f"PostgreSQL froze: 503, then a write {took:.1f} s after it went on.")
        if options.small_disk:
            took = faults.outage(table, full(options.small_disk))
            say(f"Full disk: 503, then a write {took:.1f} s after there was room.")
        sign_up_together(table)
        couriers_catch_up(site)
        with table.playing():
            taken = back_up(site)
        table.check_books()
        say(f"In all, {len(table.answers)} writes, each kept once. {site.do('audit').strip()}")
        site.do("restore", taken, "--replace")
        table.write(table.players[0], faults.CONVERSIONS[0])
        say("Restored under the running server, which went on.")
        server.send_signal(signal.SIGTERM)
        assert finish(server)[0] == 0
    return taken


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=10, help="how often to kill each server")
    parser.add_argument("--small-disk", type=Path, help="an empty file system of 256 MB to 1 GB, which will be filled")
    parser.add_argument("--only", choices=["sqlite", "postgres"])
    options = parser.parse_args()
    if (disk := options.small_disk) and (shutil.disk_usage(disk).total > LARGEST_DISK or not os.path.ismount(disk)):
        parser.error("--small-disk must be where a file system of at most 1 GB is mounted.")
    with ExitStack() as stack:

        def folder(under=None):
            return Path(stack.enter_context(tempfile.TemporaryDirectory(dir=under)))

        backup = frozen()[-1]
        if options.only != "postgres":
            print("SQLite")
            backup = try_site(Site(folder(), WARCHEST_DATA_DIR=str(folder(disk))), None, backup, options)
        if options.only != "sqlite":
            print("PostgreSQL")
            host = stack.enter_context(postgres.cluster(AS_SHIPPED, disk or "/tmp"))
            backup = try_site(Site(folder(), DATABASE_URL=postgres.new_database(host)), host, backup, options)
        print("SQLite again")
        (site := Site(folder())).do("restore", backup)
        assert tables_of(back_up(site)) == tables_of(backup)
        say(f"Restored a backup, row for row. {site.do('audit').strip()}")


if __name__ == "__main__":
    main()
