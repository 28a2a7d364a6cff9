"""Restores the frozen backups with the real command, and puts the newest through faults under a real server."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest
from django.conf import settings

from tests import postgres
from tests.accounts.people import sign_up_form
from tests.warchest import faults
from tests.warchest.backups import back_up, demo_of, frozen, lines_of, restored, tables_of, write_lines
from tests.warchest.processes import Site, Visitor, finish, workers_of


@contextmanager
def no_room(server):
    """The workers can write to no file, as on a full disk. scripts/faults.py fills a real one."""
    workers = workers_of(server)
    usual = [resource.prlimit(worker, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY)) for worker in workers]
    try:
        yield
    finally:
        for worker, limits in zip(workers, usual, strict=True):
            resource.prlimit(worker, resource.RLIMIT_FSIZE, limits)


@pytest.fixture
def doomed(tmp_path):
    """A site, on a PostgreSQL of its own if the pass is that one's."""
    if settings.TEST_DATABASE == "sqlite":
        yield Site(tmp_path), None
    else:
        with postgres.cluster(faults.DURABLE) as host:
            yield Site(tmp_path, DATABASE_URL=postgres.new_database(host)), host


def test_every_frozen_backup_opens_whole_and_the_newest_survives_faults(new_site, doomed):
    *older, newest = frozen()
    for backup in older:
        assert "The books balance in 2 campaigns" in restored(new_site(), backup).do("audit")

    site, host = doomed
    restored(site, newest)
    table = faults.Table(site, demo_of(newest))
    with faults.killed_in_mid_write(table, times=1) as server:
        if host:
            faults.outage(table, faults.postgres_down(host))
            with faults.postgres_frozen(host):
                assert Visitor().get(f"{table.url}/health/")[0] == 503
            table.write(table.players[0], faults.CONVERSIONS[0])
        elif hasattr(resource, "prlimit"):
            faults.outage(table, no_room(server))
        table.check_books()
        assert table.cut_off
        # A new user takes the next number of a sequence.
        assert Visitor().post(f"{table.url}/accounts/signup/", sign_up_form("newcomer"))[0] == 200
        with table.playing(phones=1):
            taken_in_play = back_up(site)
        server.terminate()
        assert finish(server)[0] == 0
    assert "The books balance in 2 campaigns" in site.do("audit")

    tables = tables_of(taken_in_play)
    assert "newcomer" in [user["username"] for user in tables["accounts.user"]]
    assert sum(each["last_entry"] for each in tables["campaigns.campaign"]) == len(tables["campaigns.entry"])
    assert {line["entry_id"] for line in tables["campaigns.line"]} <= {row["id"] for row in tables["campaigns.entry"]}


def test_an_older_backup_replaces_a_used_site_wholly_or_not_at_all(new_site, tmp_path):
    old, site = Site(tmp_path), new_site()
    old.do("migrate", "accounts", "0001")
    with closing(sqlite3.connect(old.data / "warchest.sqlite3", isolation_level=None)) as database:
        database.execute("INSERT INTO accounts_user VALUES (7, '', NULL, 0, 'kai', '', '', '', 0, 1, '3067-01-01', 0)")
    backup = back_up(old)
    site.do("restore", backup)
    before = tables_of(back_up(site))
    assert (before["accounts.user"][0]["username"], before["campaigns.campaign"]) == ("kai", [])

    status, _, errors = site.run("restore", backup)
    assert (status, "Add --replace" in errors) == (1, True)

    # Whole as a file, but a token in it belongs to nobody, which shows only once every table has been replaced.
    lines = lines_of(backup)
    place, heading = next(
        (n, each) for n, each in enumerate(lines) if "model" in each and each["model"].endswith("token")
    )
    token = {"id": 1, "name": "", "digest": "", "hint": "", "created_at": "3067-01-01 00:00+00:00", "user_id": 8}
    lines.insert(place + 1, [token[name] for name in heading["columns"]])
    lines[-1]["rows"] += 1
    status, output, errors = site.run("restore", write_lines(backup, lines), "--replace")
    assert (status, "accounts_apitoken" in errors, errors.endswith("Nothing was changed.\n")) == (1, True, True)
    [kept] = (site.data / "backups").glob("before-restore-*")
    assert str(kept) in output
    assert tables_of(back_up(site)) == tables_of(kept) == before
