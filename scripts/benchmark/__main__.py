"""Measures throwaway sites against the speed targets, and prints the table in Markdown. It needs Linux."""

import json
import os
import platform
import shutil
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlencode

from scripts.benchmark import crowd, phones
from scripts.benchmark.pages import SEARCHES, Page, confirmations, crawl, first_loads, page_at, time_all
from scripts.benchmark.site import Server, Site
from scripts.benchmark.visitor import Visitor
from tests import postgres

PARTS = ("pages", "large", "phones", "crowd")


def say(line: str = "") -> None:
    sys.stdout.write(f"{line}\n")
    sys.stdout.flush()


def row(what: str, target: str, measured: str, met: bool | None) -> None:
    say(f"| {what} | {target} | {measured} | {'' if met is None else 'Met' if met else '**Missed**'} |")


def against(what: str, ms: float, bare: Page, most: int, note: str = "") -> None:
    row(what, f"{most} ×", f"{ms / bare.ms:.1f} × ({ms:.0f} ms){note}", ms <= most * bare.ms)


def named(routes: list[str]) -> str:
    return ", ".join(routes[:10]) + (f" and {len(routes) - 10} more" if len(routes) > 10 else "")


def memory(what: str, server: Server) -> None:
    peak = server.peak_megabytes()
    row(f"Peak memory of a worker, {what}", "200 MB", f"{peak:.0f} MB", peak <= 200)


def slowest(what: str, pages: dict[str, Page], bare: Page, most: int) -> None:
    routes = sorted(pages, key=lambda route: -pages[route].ms)
    over = sum(page.ms > most * bare.ms for page in pages.values())
    against(what, pages[routes[0]].ms, bare, most, f", `{routes[0]}`" + f"; {over} over the target" * (over > 1))


def seed_crowd(site: Site, campaigns: int) -> list[dict[str, str]]:
    """On every core."""
    cores = min(os.cpu_count() or 1, campaigns)
    shares = [len(range(core, campaigns, cores)) for core in range(cores)]
    with ThreadPoolExecutor(cores) as pool:
        return [player for some in pool.map(lambda share: site.seed("crowd", share), shares) for player in some]


class Benchmark:
    def __init__(self, options: Namespace, scratch: Path) -> None:
        self.options, self.scratch = options, scratch
        self.found: dict[int, tuple[dict[str, Page], Page]] = {}

    @contextmanager
    def demo(self, scale: int) -> Iterator[tuple[Server, dict[str, Any], list[Visitor]]]:
        kept = (self.options.keep or self.scratch).resolve() / f"scale-{scale}"
        if not (seeds := kept / "seeded.json").exists():
            seeded = Site(kept).seed("demo", scale)
            if self.options.catalogue:
                Site(kept).manage("import", *(str(path.resolve()) for path in self.options.catalogue))
            seeds.write_text(json.dumps(seeded))
        seeded = json.loads(seeds.read_text())
        served = shutil.copytree(kept, Path(tempfile.mkdtemp(dir=self.scratch), "site"))
        with Site(served).serving(workers=1) as server:
            yield server, seeded, [Visitor(server.port, session) for session in seeded["sessions"]]

    def timed(self, scale: int, visitors: list[Visitor], *others: Page) -> tuple[dict[str, Page], Page]:
        pages, bare = crawl(visitors, self.options.each), page_at(visitors[0], "/bare/")
        time_all([*pages.values(), *others], bare, self.options.rounds)
        self.found[scale] = pages, bare
        return pages, bare

    def pages(self) -> None:
        with self.demo(1) as (server, seeded, visitors):
            gm, home = visitors[0], seeded["home"]
            poll = page_at(gm, f"{home}pulse/")
            paths = [f"{home}designs/?{urlencode({'search': text})}" for text in SEARCHES]
            searches = [page_at(gm, path, htmx=True) for path in paths]
            pages, bare = self.timed(1, visitors, poll, *searches)
            confirmed = confirmations(Visitor(server.port, seeded["reports_session"]), seeded["reports"])
            loads = first_loads(pages)
            row("The bare page", "", f"{bare.ms:.1f} ms, {bare.queries} queries", None)
            against(f"Median of {len(pages)} pages", median(page.ms for page in pages.values()), bare, 5)
            slowest("Slowest page", pages, bare, 15)
            counts = sorted(page.queries for page in pages.values())
            row("Queries of a page", "", f"{median(counts):.0f} at the median, {counts[-1]} at most", None)
            row("Queries of an idle poll", "3", f"{poll.queries} ({poll.ms:.1f} ms)", poll.queries <= 3)
            if self.options.catalogue:
                against(f"Catalogue search, slowest of {len(searches)}", max(each.ms for each in searches), bare, 5)
            else:
                row("Catalogue search", "5 ×", "Not measured: give `--catalogue`", None)
            for what, sheets, most in (("First load", False, 150), ("First load with sheets", True, 200)):
                alike = [route for route in loads if ("css/diagrams.css" in pages[route].found.text) == sheets]
                heaviest = max(alike, key=loads.__getitem__)
                row(
                    what, f"{most} KB", f"{loads[heaviest] / 1000:.0f} KB, `{heaviest}`", loads[heaviest] <= most * 1000
                )
            against("Confirming a 12-unit report", confirmed.ms, bare, 40)
            memory("scale 1", server)

    def large(self) -> None:
        with self.demo(10) as (server, _, visitors):
            pages, bare = self.timed(10, visitors)
            against(f"Median of {len(pages)} pages at scale 10", median(page.ms for page in pages.values()), bare, 5)
            slowest("Slowest page at scale 10", pages, bare, 15)
            if 1 in self.found:
                small = self.found[1][0]
                pairs = {route: (small[route].queries, page.queries) for route, page in pages.items() if route in small}
                grown = named([f"`{route}` {old} → {new}" for route, (old, new) in pairs.items() if new > old])
                row("Queries at scale 10", "No more", grown or f"No more on any of {len(pairs)} pages", not grown)
            memory("scale 10", server)

    def phones(self) -> None:
        with self.demo(1) as (server, seeded, _), phones.at(server.port, seeded) as table:
            marks = table.marks(self.options.marks)
            late = quantiles(marks, n=20, method="inclusive")[-1]
            measured = f"{late:.0f} ms; median of {len(marks)}, {median(marks):.0f} ms"
            row("Another phone shows a mark, 95th percentile", "500 ms", measured, late <= 500)
            for what, path in (("Home", seeded["home"]), ("the tracker", seeded["tracker"])):
                paint = median(table.largest_paint(path) for _ in range(self.options.loads))
                row(f"Largest paint of {what} on a slow phone", "1,500 ms", f"{paint:,.0f} ms", paint <= 1500)
            taps = table.taps(self.options.loads * 2)
            measured = f"{median(taps):.0f} ms; slowest of {len(taps)}, {max(taps):.0f} ms"
            row("A tap shows on a slow phone", "100 ms", measured, median(taps) <= 100)

    def crowd(self) -> None:
        options = self.options
        # With PostgreSQL's own durability, which the tests turn off.
        with postgres.cluster("-c listen_addresses=") as host:
            site = Site(self.scratch / "crowd", postgres.new_database(host))
            players = seed_crowd(site, options.campaigns)
            with site.serving(options.workers) as server:
                tally = crowd.run(
                    server.port, players, seconds=options.seconds, act_seconds=options.act_every, tabs=options.tabs
                )
                memory("in the crowd", server)
            site.manage("audit")
            kept = site.seed("conversions")
        for error in sorted(set(tally.errors))[:10]:
            sys.stderr.write(f"{error}\n")
        answers, what = (
            tally.polls + tally.others,
            f"{len(players)} players in {options.campaigns} campaigns, and {options.tabs:,} more tabs",
        )
        outcome = f"{len(tally.errors)} in {len(answers):,} answers and {tally.events:,} events"
        outcome += f"; {kept} of {len(tally.actions)} actions journaled"
        row(f"{what}: errors", "None", outcome, not tally.errors and kept == len(tally.actions))
        late = quantiles(answers, n=20)[-1]
        rate = f"{late:.0f} ms, at {len(answers) / options.seconds:.0f} answers a second"
        row(f"{what}: 95th percentile", "250 ms", rate, late <= 250)
        row("The same for pages and forms alone", "", f"{quantiles(tally.others, n=20)[-1]:.0f} ms", None)

    def list_pages(self) -> None:
        for scale, (pages, bare) in self.found.items():
            say(f"\n| Scale {scale} | ms | × bare | Processor ms | × bare | Queries |\n|---|--:|--:|--:|--:|--:|")
            for route, page in sorted({**pages, "bare": bare}.items(), key=lambda item: -item[1].processor_ms):
                work = f"{page.processor_ms:.1f} | {page.processor_ms / bare.processor_ms:.1f}"
                say(f"| `{route}` | {page.ms:.1f} | {page.ms / bare.ms:.1f} | {work} | {page.queries} |")


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = ArgumentParser(prog="python -m scripts.benchmark", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="scale 1, 10, Chromium, PostgreSQL")
    parser.add_argument("--catalogue", nargs="+", type=Path, metavar="FILE", help="real unit lists to import")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the demo sites there, for the next run")
    parser.add_argument("--every-page", action="store_true", help="also list each page's figures")
    for name, default, meaning in (
        ("rounds", 15, "timings of each page"),
        ("each", 3, "pages of each route that each visitor opens"),
        ("marks", 40, "marks that one phone makes and another awaits"),
        ("loads", 5, "loads of each page on a slow phone"),
        ("tabs", 2000, "more tabs that listen in the crowd"),
        ("campaigns", 50, "campaigns of 8 players in the crowd"),
        ("workers", 2, "server processes for the crowd"),
        ("seconds", 60, "how long the crowd is timed"),
        ("act-every", 120, "mean seconds between one player's actions"),
    ):
        parser.add_argument(f"--{name}", type=positive, default=default, metavar="N", help=f"{meaning} ({default})")
    options = parser.parse_args()
    if "crowd" in options.only and postgres.programs() is None:
        parser.error("The crowd needs PostgreSQL's initdb on PATH. Without it, use --only pages large phones.")
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    say(f"{machine}. Load average at the start: {os.getloadavg()[0]:.1f}.\n")
    say("| | Target | Measured | |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory(prefix="warchest-benchmark-") as scratch:
        benchmark = Benchmark(options, Path(scratch))
        for part in PARTS:
            if part in options.only:
                getattr(benchmark, part)()
    if options.every_page:
        benchmark.list_pages()


if __name__ == "__main__":
    main()
