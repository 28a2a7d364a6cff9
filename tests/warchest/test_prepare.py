import sqlite3
from contextlib import closing

from tests.warchest.processes import Site, finish

PREPARE = ["shell", "-v0", "-c", "from warchest.site import prepare; prepare()"]


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def older_site(folder):
    """A site that has some migrations and some data, but no table of users yet."""
    site = Site(folder)
    assert site.run("migrate", "sessions")[0] == 0
    sql(site.data / "warchest.sqlite3", "INSERT INTO django_session VALUES ('kept', '', '3067-01-01')")
    return site


def test_processes_that_start_together_set_up_one_site_quietly(new_site):
    site = new_site()
    assert [finish(process) for process in [site.start(*PREPARE) for _ in range(3)]] == [(0, "", "")] * 3
    assert site.run("migrate", "--check")[0] == 0
    assert not (site.data / "backups").exists()


def test_an_upgrade_is_backed_up_once(tmp_path):
    site = older_site(tmp_path)
    with site.serving("--workers", "1") as server:
        assert site.run(*PREPARE) == (0, "", "")
    [backup] = (site.data / "backups").glob("*.sqlite3")
    assert f"A copy from before is at {backup}\n" in server.welcome
    assert sql(backup, "SELECT session_key FROM django_session") == [("kept",)]
    assert sql(backup, "SELECT DISTINCT app FROM django_migrations") == [("sessions",)]
    assert sql(site.data / "warchest.sqlite3", "SELECT count(*) FROM accounts_user") == [(0,)]


def test_a_failed_migration_names_the_backup_and_serves_nothing(tmp_path):
    site = older_site(tmp_path)
    sql(site.data / "warchest.sqlite3", "CREATE TABLE accounts_user (id)")
    status, output, errors = site.run("serve", "--port", "0")
    [backup] = (site.data / "backups").glob("*.sqlite3")
    assert (status, output) == (1, "")
    assert errors == (
        'CommandError: The database could not be brought up to date: table "accounts_user" already exists.'
        f" A copy from before the attempt is at {backup}.\n"
    )


def test_a_database_that_a_later_release_has_used_is_not_served(tmp_path):
    site = older_site(tmp_path)
    later = "INSERT INTO django_migrations VALUES (99, 'campaigns', '3067_jihad', '3067-01-01')"
    sql(site.data / "warchest.sqlite3", later)
    refusal = "A later release has used this database (campaigns.3067_jihad). Upgrade Warchest to use it."
    assert site.run("serve", "--port", "0") == (1, "", f"CommandError: {refusal}\n")
