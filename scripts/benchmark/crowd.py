"""Players who listen, read and act as their browsers would."""

import math
import random
import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from itertools import cycle

from scripts.benchmark.streams import Streams
from scripts.benchmark.visitor import Answer, Visitor, fields_in

READ_SECONDS = 30
# Everyone arrives within this time, which is left out of the timings but not of the errors.
ARRIVAL_SECONDS = 30
# After this time, a page that was drawn ahead of its notices asks for them.
RECHECK_SECONDS = 1.5
# A page that hears of a change waits up to this long.
SPREAD_SECONDS = 0.5
_DRAWN = re.compile(r'data-counter="(\d+)"\s+data-stamp="([^"]*)"')


@dataclass
class Tally:
    polls: list[float] = field(default_factory=list)
    others: list[float] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    events: int = 0


class Player:
    def __init__(
        self, port: int, seeded: dict[str, str], tally: Tally, streams: Streams, *, seed: int, start: float
    ) -> None:
        self.visitor, self.random = Visitor(port, seeded["session"]), random.Random(seed)
        self.home, self.force, self.tally, self.start = seeded["home"], seeded["force"], tally, start
        self.pages = [self.home, self.force, f"{self.home}journal/", f"{self.home}ledger/"]
        self.pages += [f"{self.force}tracks/", f"{self.force}market/"]
        self.open, self.counter, self.stamp, self.heard = self.home, -1, "", -1
        self.streams, self.session, self.told = streams, seeded["session"], threading.Event()
        self.recheck_at = math.inf
        self.leave: Callable[[], object] = lambda: None

    def timed(self, answer: Answer) -> Answer:
        if time.monotonic() >= self.start:
            empty = answer.route == "pulse" or answer.status == 204
            (self.tally.polls if empty else self.tally.others).append(answer.ms)
        return answer

    def ask(self, status: int, path: str, form: dict[str, str] | None = None, *, htmx: bool = False) -> Answer:
        return self.timed(self.visitor.expect(status, path, form, htmx=htmx))

    def draw(self, answer: Answer) -> None:
        if answer.status != 200 or not (drawn := _DRAWN.search(answer.text)):
            raise RuntimeError(f"{self.open} answered {answer.status}, with no page.")
        self.counter, self.stamp = int(drawn[1]), drawn[2]

    def redraw(self) -> None:
        answer = self.timed(self.visitor.ask(self.open, stamp=self.stamp))
        if answer.status == 204:
            self.counter = int(answer.headers["Warchest-Counter"])
        else:
            self.draw(answer)

    def go_to(self, path: str) -> None:
        """Each page opens a stream of its own."""
        self.leave()
        self.open = path
        self.draw(answer := self.ask(200, path))
        self.recheck_at = time.monotonic() + RECHECK_SECONDS if "data-unnoticed" in answer.text else math.inf
        self.leave = self.streams.open(self.home, self.session, self.hear)

    def hear(self, kind: str, counter: int) -> None:
        if kind == "change" or counter > self.counter:
            self.heard = counter
            self.told.set()

    def act(self) -> None:
        """Opens a form, sees its bill, confirms it, and lands on the next page."""
        path = f"{self.force}convert/"
        form = fields_in(self.ask(200, path).text) | {"amount": "1"}
        form["shown"] = fields_in(self.ask(200, path, form | {"preview": "1"}, htmx=True).text)["shown"]
        answer = self.ask(302, path, form)
        self.tally.actions.append(form["key"])
        self.go_to(answer.headers["Location"])

    def catch_up(self) -> None:
        """As `live.js` does."""
        time.sleep(random.uniform(0, SPREAD_SECONDS))
        self.told.clear()
        self.recheck_at = math.inf
        if self.heard > self.counter or self.pulse() > self.counter:
            self.redraw()

    def pulse(self) -> int:
        return int(self.ask(200, f"{self.home}pulse/").headers["Warchest-Counter"])

    def play(self, seconds: float, act_seconds: float) -> None:
        time.sleep(self.random.uniform(0, ARRIVAL_SECONDS))
        rate, due, end = 1 / act_seconds + 1 / READ_SECONDS, time.monotonic(), self.start + seconds
        while (now := time.monotonic()) < end:
            try:
                if now >= due:
                    due = now + self.random.expovariate(rate)
                    acts = self.counter >= 0 and self.random.random() < 1 / act_seconds / rate
                    self.act() if acts else self.go_to(self.random.choice(self.pages))
                elif now >= self.recheck_at or self.told.wait(min(due, end, self.recheck_at) - now):
                    self.catch_up()
            except (RuntimeError, OSError, HTTPException) as error:
                self.tally.errors.append(repr(error))
                self.visitor.connection.close()


def run(port: int, seeded: list[dict[str, str]], *, seconds: float, act_seconds: float, tabs: int) -> Tally:
    """The further `tabs` are spread over the players' campaigns. They hear every change, and fetch nothing."""
    tally = Tally()
    with Streams(port, tally.errors) as streams:
        streams.open_many(
            [(each["home"], each["session"]) for each, _ in zip(cycle(seeded), range(tabs), strict=False)]
        )
        start = time.monotonic() + ARRIVAL_SECONDS
        players = [Player(port, each, tally, streams, seed=seed, start=start) for seed, each in enumerate(seeded)]
        with ThreadPoolExecutor(len(players)) as pool:
            list(pool.map(lambda player: player.play(seconds, act_seconds), players))
        tally.events = streams.changes
    return tally
