import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.accounts.people import PASSWORD, sign_up_form
from tests.warchest.processes import Site, Visitor, finish


def test_a_new_site_gets_its_owner_once_and_keeps_them(site):
    owner = Visitor()
    with site.serving() as server:
        port = server.url.rpartition(":")[2]
        assert owner.get(f"{server.url}/health/") == (200, '{"status": "ok"}')
        call = f"{server.url}/api/v1/rules/crew-skill/"
        status, answer = Visitor().get(call, iter([b'{"roll": 10}']), **{"Content-Type": "application/json"})
        assert (status, "Content-Length" in answer) == (411, True), "A chunked body was taken for an empty one."
        link = re.search(r"\S+/accounts/owner/\S+", server.welcome)[0]
        owner.post(link, sign_up_form("natasha"))
        assert "You own this site" in owner.get(f"{server.url}/accounts/")[1]
        assert Visitor().get(link)[0] == 404

        status, output, errors = site.run("serve", "--port", port)
        assert (status, output) == (1, "")
        assert errors == f"CommandError: Port {port} is in use. Stop what is using it, or give another --port.\n"

        server.terminate()
        assert finish(server) == (0, "", "")

    with site.serving("--port", port) as server:
        assert "/accounts/owner/" not in server.welcome
        assert "You own this site" in owner.get(f"{server.url}/accounts/")[1]
        # What Ctrl-C does in a terminal.
        os.killpg(server.pid, signal.SIGINT)
        assert finish(server) == (0, "", "")

    stored = site.run("dumpdata", "accounts.User")[1]
    assert '"password": "argon2$argon2id$' in stored
    assert PASSWORD not in stored


def test_thirty_people_sign_up_at_once_and_a_killed_server_leaves_no_workers(site):
    with site.serving() as server:

        def sign_up(number):
            form = sign_up_form(f"pilot{number}", next="/accounts/")
            status, page = Visitor().post(f"{server.url}/accounts/signup/", form)
            return status, f"<h1>pilot{number}</h1>" in page

        with ThreadPoolExecutor(30) as pool:
            assert list(pool.map(sign_up, range(30))) == [(200, True)] * 30
        server.kill()
        assert finish(server) == (-signal.SIGKILL, "", "")


def test_a_site_answers_to_its_public_address_and_no_other(site):
    site.variables["WARCHEST_URL"] = "https://warchest.example.org"
    with site.serving("--host", "127.0.0.1") as server:
        assert "  https://warchest.example.org/accounts/owner/" in server.welcome
        assert Visitor().get(f"{server.url}/accounts/login/", Host="warchest.example.org")[0] == 200
        status, page = Visitor().get(f"{server.url}/accounts/login/", Host="other.example.org")
        assert status == 400
        assert "WARCHEST_URL" in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--port", "70000"], "--port must be from 0 to 65535."), (["--workers", "0"], "--workers must be from 1 to 64.")],
)
def test_a_bad_option_is_a_plain_message(tmp_path, arguments, message):
    assert Site(tmp_path).run("serve", *arguments) == (1, "", f"CommandError: {message}\n")


def test_a_damaged_database_stops_the_start(tmp_path):
    site = Site(tmp_path)
    site.data.mkdir()
    (site.data / "warchest.sqlite3").write_text("These are not the tables you are looking for.")
    expected = f"CommandError: Cannot use the database in {site.data}: file is not a database\n"
    assert site.run("serve", "--port", "0") == (1, "", expected)


def test_an_absent_postgresql_stops_the_start(tmp_path):
    site = Site(tmp_path, DATABASE_URL=f"postgres://kai:hunter2@/warchest?host={tmp_path}")
    status, output, errors = site.run("serve", "--port", "0")
    assert (status, output) == (1, "")
    assert errors.startswith("CommandError: Cannot use the database that DATABASE_URL names: ")
    assert "hunter2" not in errors
