"""A signed-in browser, with one connection that it keeps open."""

import gzip
import time
from dataclasses import dataclass
from html.parser import HTMLParser
from http.client import HTTPConnection, HTTPMessage
from urllib.parse import urlencode

# The server closes a connection that has been idle for 30 seconds. A browser notices, and opens another.
IDLE_SECONDS = 20


@dataclass(frozen=True)
class Answer:
    status: int
    headers: HTTPMessage
    body: bytes
    ms: float
    route: str
    queries: int
    processor_ms: float

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if self.headers["Content-Encoding"] else self.body).decode()

    @property
    def size(self) -> int:
        return len(self.body) + len(self.headers.as_bytes())


class Visitor:
    def __init__(self, port: int, session: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookies = {"sessionid": session}
        self.asked_at = time.monotonic()

    def ask(self, path: str, form: dict[str, str] | None = None, *, htmx: bool = False, stamp: str = "") -> Answer:
        if time.monotonic() - self.asked_at > IDLE_SECONDS:
            self.connection.close()
        self.asked_at = time.monotonic()
        headers = {
            "Accept-Encoding": "gzip",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            **({"Content-Type": "application/x-www-form-urlencoded"} if form else {}),
            **({"HX-Request": "true"} if htmx else {}),
            **({"Warchest-Stamp": stamp} if stamp else {}),
        }
        body, started = urlencode(form).encode() if form else None, time.perf_counter()
        self.connection.request("POST" if form else "GET", path, body, headers)
        response = self.connection.getresponse()
        content, ms = response.read(), (time.perf_counter() - started) * 1000
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        route, queries, seconds = response.headers.get("Meter", "None 0 0").split()
        return Answer(response.status, response.headers, content, ms, route, int(queries), float(seconds) * 1000)

    def expect(self, status: int, path: str, form: dict[str, str] | None = None, *, htmx: bool = False) -> Answer:
        answer = self.ask(path, form, htmx=htmx)
        if answer.status != status:
            raise RuntimeError(f"{path} answered {answer.status}, not {status}.")
        return answer


class _Form(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, str] = {}
        self.select = self.textarea = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        name = "" if "disabled" in given else given.get("name", "")
        if tag == "input" and name and given.get("type") not in ("checkbox", "radio"):
            self.values[name] = given.get("value", "")
        elif tag == "input" and name and "checked" in given:
            self.values[name] = given.get("value", "on")
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select and ("selected" in given or self.select not in self.values):
            self.values[self.select] = given["value"]
        self.textarea = name if tag == "textarea" else ""

    def handle_data(self, data: str) -> None:
        if self.textarea:
            self.values[self.textarea], self.textarea = data.strip(), ""


def fields_in(html: str) -> dict[str, str]:
    """What a browser would send if nothing were changed."""
    (form := _Form()).feed(html)
    return form.values
