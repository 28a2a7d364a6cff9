"""Finds the pages by their links, and times each in turn with the bare page."""

import re
from collections import Counter, deque
from dataclasses import dataclass, field
from html import unescape
from statistics import median
from urllib.parse import urljoin

from scripts.benchmark.visitor import Answer, Visitor, fields_in

SEARCHES = ("a", "atlas", "mad cat prime", "hbk-4g", "no such unit")
_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_LINK = re.compile(r'<a [^>]*?href="(/(?!static/|api/)[^"#?]*/(?:\?[^"#]*)?)["#]')
_ASSET = re.compile(r'(?:src|href)="(/static/[^"#]+)')
_IMPORT = re.compile(r'(?:url\(|from |import )"([./][^"]+)"')


@dataclass
class Page:
    visitor: Visitor
    path: str
    found: Answer
    queries: int
    htmx: bool = False
    timed: list[Answer] = field(default_factory=list)

    @property
    def ms(self) -> float:
        return median(answer.ms for answer in self.timed)

    @property
    def processor_ms(self) -> float:
        return median(answer.processor_ms for answer in self.timed)


def page_at(visitor: Visitor, path: str, *, htmx: bool = False) -> Page:
    answer = visitor.expect(200, path, htmx=htmx)
    return Page(visitor, path, answer, answer.queries, htmx)


def crawl(visitors: list[Visitor], each: int) -> dict[str, Page]:
    """Each visitor opens `each` pages of every route. The longest stands for it, with the most queries of any."""
    pages: dict[str, Page] = {}
    for visitor in visitors:
        waiting, seen, opened = deque(["/"]), {"/"}, Counter[str]()
        while waiting:
            shape = _ID.sub("", (path := waiting.popleft()).partition("?")[0])
            if opened[shape] >= each:
                continue
            answer = visitor.ask(path)
            if answer.status >= 500:
                raise RuntimeError(f"{path} answered {answer.status}.")
            if answer.status != 200:
                continue
            opened[shape] += 1
            if not answer.headers["Content-Type"].startswith("text/html"):
                continue
            page = pages.setdefault(answer.route, Page(visitor, path, answer, answer.queries))
            page.queries = max(page.queries, answer.queries)
            if len(answer.body) > len(page.found.body):
                page.visitor, page.path, page.found = visitor, path, answer
            links = [link for link in dict.fromkeys(map(unescape, _LINK.findall(answer.text))) if link not in seen]
            seen.update(links)
            waiting.extend(links)
    return pages


def time_all(pages: list[Page], bare: Page, rounds: int) -> None:
    """The bare page is asked for before each, so that both meet the same conditions."""
    for _ in range(rounds):
        for page in pages:
            for asked in (bare, page):
                asked.timed.append(asked.visitor.expect(200, asked.path, htmx=asked.htmx))


def confirmations(visitor: Visitor, reports: list[str]) -> Page:
    """Each report can be confirmed once. The first only warms the server."""
    answers = []
    for path in reports:
        answers.append(visitor.expect(302, path, fields_in(visitor.expect(200, path).text)))
        # Only a settled report sends its reader away.
        visitor.expect(302, path)
    return Page(visitor, reports[-1], answers[-1], answers[-1].queries, timed=answers[1:])


def first_loads(pages: dict[str, Page]) -> dict[str, int]:
    """The bytes that each page takes with an empty cache: headers, styles, scripts, icons and every font."""
    fetched: dict[str, Answer] = {}

    def with_imports(visitor: Visitor, path: str) -> set[str]:
        if path not in fetched:
            fetched[path] = visitor.expect(200, path)
        names = _IMPORT.findall(fetched[path].text) if path.endswith((".css", ".js")) else []
        return {path}.union(*(with_imports(visitor, urljoin(path, name)) for name in names))

    sizes = {}
    for route, page in pages.items():
        assets = set[str]().union(*(with_imports(page.visitor, path) for path in set(_ASSET.findall(page.found.text))))
        sizes[route] = page.found.size + sum(fetched[path].size for path in assets)
    return sizes
