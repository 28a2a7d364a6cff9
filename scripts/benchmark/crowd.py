"""Players who poll, read and act as their browsers would."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException

from scripts.benchmark.visitor import Answer, Visitor, fields_in

POLL_SECONDS = 1.5
READ_SECONDS = 30
# Everyone arrives within this time, which is left out of the timings but not of the errors.
ARRIVAL_SECONDS = 10


@dataclass
class Tally:
    polls: list[float] = field(default_factory=list)
    others: list[float] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class Player:
    def __init__(self, port: int, seeded: dict[str, str], tally: Tally, *, seed: int, start: float) -> None:
        self.visitor, self.random = Visitor(port, seeded["session"]), random.Random(seed)
        self.home, self.force, self.tally, self.start = seeded["home"], seeded["force"], tally, start
        self.pages = [self.home, self.force, f"{self.home}journal/", f"{self.home}ledger/"]
        self.pages += [f"{self.force}tracks/", f"{self.force}market/"]
        self.open, self.counter = self.home, -1

    def ask(self, status: int, path: str, form: dict[str, str] | None = None, *, htmx: bool = False) -> Answer:
        answer = self.visitor.expect(status, path, form, htmx=htmx)
        if time.monotonic() >= self.start:
            (self.tally.polls if answer.route == "pulse" else self.tally.others).append(answer.ms)
        return answer

    def show(self, path: str) -> None:
        self.open = path
        self.counter = int(self.ask(200, path).text.partition('data-counter="')[2].partition('"')[0])

    def act(self) -> None:
        """Opens a form, sees its bill, confirms it, and lands on the next page."""
        path = f"{self.force}convert/"
        form = fields_in(self.ask(200, path).text) | {"amount": "1"}
        form["shown"] = fields_in(self.ask(200, path, form | {"preview": "1"}, htmx=True).text)["shown"]
        answer = self.ask(302, path, form)
        self.tally.actions.append(form["key"])
        self.show(answer.headers["Location"])

    def play(self, seconds: float, act_seconds: float) -> None:
        time.sleep(self.random.uniform(0, ARRIVAL_SECONDS))
        while time.monotonic() < self.start + seconds:
            try:
                if self.random.random() < POLL_SECONDS / act_seconds:
                    self.act()
                elif self.random.random() < POLL_SECONDS / READ_SECONDS:
                    self.show(self.random.choice(self.pages))
                if json.loads(self.ask(200, f"{self.home}pulse/").text)["counter"] > self.counter:
                    self.show(self.open)
            except (RuntimeError, OSError, HTTPException) as error:
                self.tally.errors.append(repr(error))
                self.visitor.connection.close()
            time.sleep(POLL_SECONDS)


def run(port: int, seeded: list[dict[str, str]], *, seconds: float, act_seconds: float) -> Tally:
    tally, start = Tally(), time.monotonic() + ARRIVAL_SECONDS + POLL_SECONDS
    players = [Player(port, each, tally, seed=seed, start=start) for seed, each in enumerate(seeded)]
    with ThreadPoolExecutor(len(players)) as pool:
        list(pool.map(lambda player: player.play(seconds, act_seconds), players))
    return tally
