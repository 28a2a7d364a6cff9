"""Things that go wrong under a real server. The tests run them briefly, and scripts/faults.py at length."""

import json
import os
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from uuid import uuid4

from tests import postgres
from tests.accounts.mail_server import free_port
from tests.warchest.processes import Visitor

CONVERSIONS = [{"amount": 1, "source": "wp", "target": "sp"}, {"amount": 3, "source": "sp", "target": "wp"}]
# A commit outlives a crash of PostgreSQL, though not one of the machine.
DURABLE = "-c listen_addresses= -c fsync=off"


def until(condition, seconds=120):
    """Returns how long it took."""
    started = time.monotonic()
    while not condition():
        assert time.monotonic() < started + seconds, "It never happened."
        time.sleep(0.05)
    return time.monotonic() - started


class Table:
    """Two of the demo's players, who convert money, and who can tell afterward what the books should say."""

    def __init__(self, site, demo):
        self.site, self.campaign, self.players = site, demo["campaign"], demo["users"][1:3]
        self.url = f"http://127.0.0.1:{free_port()}"
        self.answers, self.failures, self.before, self.cut_off = {}, [], None, set()

    @contextmanager
    def serving(self):
        with (
            open(self.site.folder / "log", "a") as log,
            self.site.serving("--port", self.url.rpartition(":")[2], stderr=log) as server,
        ):
            self.before = self.before or (self.purses(), self.journal().keys())
            yield server

    def call(self, player, path, body=None, key=""):
        headers = {"Authorization": f"Bearer {player['token']}", "Content-Type": "application/json"}
        data = json.dumps(body).encode() if body else None
        status, text = Visitor().get(f"{self.url}/api/v1/{path}", data, **headers, **{"Idempotency-Key": key})
        return status, json.loads(text)

    def listed(self, what):
        rows = []
        while True:
            path = f"campaigns/{self.campaign['id']}/{what}/?limit=500&offset={len(rows)}"
            _, page = self.call(self.players[0], path)
            rows += page["results"]
            if not page["next"]:
                return {row["id"]: row for row in rows}

    def purses(self):
        forces = self.listed("forces")
        return {money: sum(forces[each["forces"][0]][money] for each in self.players) for money in ("wp", "sp")}

    def journal(self):
        return self.listed("journal")

    def send(self, player, body, key):
        """One try. Returns its status, or None if no answer came."""
        try:
            status, answer = self.call(player, f"forces/{player['forces'][0]}/convert/", body, key)
        except (OSError, HTTPException) as error:
            if not isinstance(getattr(error, "reason", None), ConnectionRefusedError):
                self.cut_off.add(key)
            return None
        if status == 200:
            first = self.answers.setdefault(key, (body, answer, player))
            assert first[1] == answer, "A repeat got another answer."
        else:
            assert status in (429, 503), (status, answer)
            self.failures.append(status)
        return status

    def write(self, player, body):
        """Sends one request twice at once, and each again until it is acknowledged."""
        key = uuid4().hex
        with ThreadPoolExecutor(2) as pool:
            for sender in [pool.submit(until, lambda: self.send(player, body, key) == 200, 180) for _ in range(2)]:
                sender.result()

    @contextmanager
    def playing(self, phones=2):
        """Each player writes without a pause from that many phones."""
        stop = threading.Event()

        def play(player):
            while not stop.is_set():
                for body in CONVERSIONS:
                    self.write(player, body)

        with ThreadPoolExecutor(2 * phones) as pool:
            self.phones = [pool.submit(play, player) for player in self.players * phones]
            try:
                yield
            finally:
                stop.set()
            for each in self.phones:
                each.result()

    def wait_for_writes(self, count):
        goal = len(self.answers) + count
        return until(lambda: len(self.answers) >= goal or any(each.result() for each in self.phones if each.done()))

    def check_books(self):
        """Each acknowledged write is there once, and nothing else."""
        for key, (body, _, player) in self.answers.items():
            assert self.send(player, body, key) == 200
        purses, journal = dict(self.before[0]), self.journal()
        assert sorted(journal.keys() - self.before[1]) == sorted(each[1]["entry"] for each in self.answers.values())
        for body, answer, _ in self.answers.values():
            purses[body["source"]] -= answer["taken"]
            purses[body["target"]] += answer["received"]
        assert self.purses() == purses


@contextmanager
def killed_in_mid_write(table, times):
    """Yields the server that was started last."""
    with ExitStack() as running:
        server = running.enter_context(table.serving())
        with table.playing():
            for _ in range(times):
                table.wait_for_writes(4)
                time.sleep(random.uniform(0, 0.2))
                os.killpg(server.pid, signal.SIGKILL)
                # The port is free once every worker has gone, and their output with them.
                server.stdout.read()
                running.close()
                server = running.enter_context(table.serving())
            table.wait_for_writes(4)
        yield server


def outage(table, trouble):
    """`trouble` is a context in which writes fail. Returns the seconds to the first write after it."""
    player = table.players[0]
    form = {"login": player["username"], "password": player["password"], "next": "/accounts/"}

    def refused():
        """Signing in adds a row, which a full PostgreSQL needs in order to fail."""
        status, text = Visitor().post(f"{table.url}/accounts/login/", form)
        heading = {200: player["username"], 503: "The books are out of reach"}[status]
        assert f"<h1>{heading}</h1>" in text, text
        return status == 503

    with table.playing(phones=1):
        table.wait_for_writes(2)
        failures = len(table.failures)
        with trouble:
            until(refused)
            until(lambda: 503 in table.failures[failures:])
            assert Visitor().get(f"{table.url}/health/")[0] == 503
        seconds = table.wait_for_writes(1)
    until(lambda: not refused())
    until(lambda: Visitor().get(f"{table.url}/health/")[0] == 200)
    return seconds


@contextmanager
def postgres_down(host, options=DURABLE, seconds=0):
    postgres.stop(host)
    try:
        time.sleep(seconds)
        yield
    finally:
        postgres.start(host, options)


@contextmanager
def postgres_frozen(host):
    """Stops each process of this cluster, as a hung machine would. Its sockets stay open."""
    first = int(Path(host, "data", "postmaster.pid").read_text().split()[0])
    os.kill(first, signal.SIGSTOP)
    others = [int(pid) for pid in Path(f"/proc/{first}/task/{first}/children").read_text().split()]
    try:
        for pid in others:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGSTOP)
        yield
    finally:
        for pid in (*others, first):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGCONT)
