"""Tries two servers on one PostgreSQL behind nginx: .venv/bin/python -m scripts.try_two_servers

Two phones in Chromium mark record sheets, while each server and then the database is restarted. Needs nginx and
PostgreSQL. Everything listens on loopback.
"""

import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

from scripts.benchmark import phones
from scripts.benchmark.site import Site as Seeder
from scripts.try_hosting import nginx
from tests import postgres
from tests.accounts.mail_server import free_port
from tests.warchest.faults import DURABLE
from tests.warchest.processes import Site, finish

NAMES = ("first", "second")


class Server:
    def __init__(self, folder, database_url, stack):
        self.site, self.port, self.stack = Site(folder, DATABASE_URL=database_url), free_port(), stack
        self.name, self.address = folder.name, f"127.0.0.1:{self.port}"
        self.log = stack.enter_context((folder / "log").open("w"))

    def start(self):
        serving = self.site.serving("--port", str(self.port), "--workers", "1", stderr=self.log)
        self.process = self.stack.enter_context(serving)

    def stop(self):
        self.process.terminate()
        assert finish(self.process)[0] == 0


def balancing(port, servers):
    """Changes to the manual's block. A cookie names the server that a phone uses while that one is up."""
    upstreams = "".join(
        f"upstream {one.name} {{ server {one.address} max_fails=0; server {other.address} backup; }}"
        for one, other in (servers, servers[::-1])
    )
    return {
        "server {": f"{upstreams} map $cookie_server $chosen {{ default first; second second; }} server {{",
        "listen 80;": f"listen 127.0.0.1:{port}; add_header Served-By $upstream_addr; error_log stderr crit;",
        "listen 443 ssl;": "",
        "ssl_certificate": "# ssl_certificate",
        "http://127.0.0.1:8000": "http://$chosen",
    }


class Phone:
    """Knows which server took its last tap, and which it listens to."""

    def __init__(self, page, table, server, servers):
        self.page, self.names = page, {each.address: each.name for each in servers}
        self.sent_to = self.listens_to = None
        page.context.add_cookies([{"name": "server", "value": server.name, "url": table.url}])
        page.on("response", self.note)
        phones.at_the_table(page, table.tracker)

    def note(self, response):
        if name := self.names.get(response.headers.get("served-by", "").split(", ")[-1]):
            if response.url.endswith("/stream/"):
                self.listens_to = name
            elif response.request.method == "POST":
                self.sent_to = name


def mark_both_ways(when, pair):
    """Whether either mark passed from one server to the other."""
    crossed = False
    for maker, watcher in (pair, pair[::-1]):
        watcher.page.wait_for_function("() => changes.pushed")
        ms = phones.mark(maker.page, watcher.page)
        print(f"{when}: through the {maker.sent_to} to a phone on the {watcher.listens_to}, in {ms:.0f} ms", flush=True)
        crossed |= maker.sent_to != watcher.listens_to
    return crossed


def restart_each(pair, servers, host):
    assert mark_both_ways("At the start", pair)
    for server in servers:
        server.stop()
        mark_both_ways(f"With the {server.name} stopped", pair)
        server.start()
        assert mark_both_ways(f"With the {server.name} restarted", pair)

    def recover():
        pair[0].page.get_by_text("1 unsent tap is kept").wait_for()
        postgres.start(host, DURABLE)

    postgres.stop(host)
    ms = phones.mark(pair[0].page, pair[1].page, meanwhile=recover)
    print(f"A mark made with the database down showed after its restart, in {ms:,.0f} ms", flush=True)
    assert mark_both_ways("With the database restarted", pair)


def main():
    with ExitStack() as stack:
        folder, host = (
            Path(stack.enter_context(tempfile.TemporaryDirectory())),
            stack.enter_context(postgres.cluster(DURABLE)),
        )
        database_url, port = postgres.new_database(host), free_port()
        seeder = Seeder(folder / "first/data", database_url)
        seeded = seeder.seed("table")
        before = seeder.seed("taps")
        (folder / "second/data").mkdir(parents=True)
        shutil.copy(folder / "first/data/secret-key", folder / "second/data")
        servers = [Server(folder / name, database_url, stack) for name in NAMES]
        for server in servers:
            server.start()
        stack.enter_context(nginx(folder, balancing(port, servers)))
        table = stack.enter_context(phones.at(port, seeded))
        pages = [stack.enter_context(table.phone(session)) for session in (table.player, table.gm)]
        restart_each(
            [Phone(page, table, one, servers) for page, one in zip(pages, servers, strict=True)], servers, host
        )
        # Twelve marks in pairs and one in the outage, each of which was taken back.
        assert seeder.seed("taps") - before == 2 * 13, "A tap was lost or doubled."
        seeder.manage("audit")
        print("Every mark reached the other phone with no reload, and is stored once.")


if __name__ == "__main__":
    main()
