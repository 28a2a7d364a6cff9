"""Opens a release's frozen site with a real server, and plays on over HTTP.

The release itself went through the same steps when it was recorded, so its answers say what is right."""

import json
import lzma
import re
from collections import deque
from contextlib import contextmanager
from functools import cache
from urllib.parse import urlencode
from uuid import uuid4

from tests.warchest.processes import Site, Visitor

DATABASE, FACTS, ANSWERS = "site.sqlite3.xz", "site.json", "site-answers.json.xz"
PASSWORD = "a frozen game night"
ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
LISTS = {
    "forces/": [""],
    "battles/": [""],
    "contracts/": [""],
    "strategic/": [""],
    "firefights/": ["", "lines/"],
    "table/": ["", "log/"],
    **{name: [] for name in ("people/", "squads/", "tracks/", "purchases/", "requests/", "journal/", "ledger/")},
}


class Visit:
    def __init__(self, url, facts):
        self.url, self.facts, self.ids = url, facts, facts["ids"]
        self.home = f"/campaigns/{self.ids['campaign']}/"
        self.browser = cache(self._sign_in)

    def _sign_in(self, name):
        (browser := Visitor()).post(f"{self.url}/accounts/login/", {"login": name, "password": PASSWORD})
        return browser

    def call(self, who, path, body=None):
        headers = {"Authorization": f"Bearer {self.facts['tokens'][who]}", "Content-Type": "application/json"}
        address = path if path.startswith("http") else f"{self.url}/api/v1{self.home}{path.format(**self.ids)}"
        sent = None if body is None else json.dumps(body).encode()
        status, text = Visitor().get(address, sent, **headers, **{"Idempotency-Key": uuid4().hex})
        assert status in (200, 201), f"{who} at {path}: {status} {text[:600]}"
        return json.loads(text)

    def read(self, who, path):
        """A list, with all its pages."""
        answer = self.call(who, path)
        if "results" not in answer:
            return answer
        return answer["results"] + (self.read(who, answer["next"]) if answer["next"] else [])

    def survey(self, who):
        answers = {}
        for path, parts in LISTS.items():
            answers[path] = rows = self.read(who, path)
            for row in rows:
                answers |= {(own := f"{path}{row['id']}/{part}"): self.read(who, own) for part in parts}
        return answers

    def status_of(self, path):
        status, text = self.browser("gm").get(self.url + path)
        assert 'name="password"' not in text, "The GM is not signed in."
        return status, text

    def crawl(self):
        """One page of each kind that the GM's links lead to."""
        waiting, kinds, found = deque([self.home]), set(), []
        while waiting:
            if (kind := ID.sub("", path := waiting.popleft())) not in kinds:
                kinds.add(kind)
                status, text = self.status_of(path)
                found += [path] * (status == 200)
                waiting += re.findall(rf'href="({self.home}[\w/-]*/)"', text)
        return found

    def send_unsent_taps(self):
        """As the release's script sends them, from a page that was opened before the upgrade."""
        phone, address = self.browser("player"), f"{self.url}{self.home}battles/{self.ids['battle']}/table/"
        fields = {
            "csrfmiddlewaretoken": phone.token(address),
            "taps": json.dumps(self.facts["unsent_taps"]),
            "have": "",
        }
        status, text = phone.get(address, urlencode(fields).encode(), Referer=address)
        assert status == 200, text[:600]
        answer = json.loads(text)
        assert answer.keys() >= {"counter", "parts", "tabs"}
        assert answer["refused"] == {}

    def table(self):
        return {part: self.read("player", f"battles/{{battle}}/table/{part}") for part in ("", "log/")}

    def play_on(self):
        answers = {"as it was left": {"gm": self.survey("gm"), "rival": self.survey("rival"), "table": self.table()}}
        for step in ("the unsent taps", "the same taps again"):
            self.send_unsent_taps()
            answers[step] = self.table()
        self.call("partner", "journal/{conversion}/undo/", {})
        self.call("partner", "requests/{sale}/", {})
        self.call("gm", "requests/{roll}/decline/", {"reason": "Not tonight"})
        self.call("rival", "contracts/{contract}/{bidder}/bid/", {"amount": 2000})
        self.call("rival", "strategic/{strategic_game}/move/", {})
        self.call("gm", "firefights/{firefight}/", {"do": "round", "current": 1})
        self.call("player", "battles/{battle}/table/", {"do": "end", "holder": "us"})
        self.call("player", "battles/{battle}/report/", {})
        self.call("gm", "battles/{battle}/report/", {})
        paths = ("forces/", "battles/{battle}/", "contracts/{contract}/", "strategic/{strategic_game}/")
        answers["playing on"] = {path: self.read("gm", path) for path in (*paths, "firefights/{firefight}/")}
        return answers


@contextmanager
def opened(record, folder):
    """The server migrates the database as it starts. The books must balance before the visit and after it."""
    site = Site(folder, DATABASE_URL="")
    site.data.mkdir()
    (site.data / "warchest.sqlite3").write_bytes(lzma.decompress((record / DATABASE).read_bytes()))
    with site.serving("--workers", "1", stderr=None) as server:
        assert "The books balance in 1 campaign" in site.do("audit")
        yield Visit(server.url, json.loads((record / FACTS).read_text()))
        assert "The books balance in 1 campaign" in site.do("audit")


def differences(old, new, where=""):
    """Every number, flag, id, name and one-word value must be the same. Sentences may be reworded, and keys added."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            yield from differences(value, new[name], f"{where} {name}") if name in new else [f"{where} lacks {name}"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{where} {place}")
    elif old != new and (where.endswith("name") or not all(" " in str(v) and type(v) is str for v in (old, new))):
        yield f"{where}: {old!r:.200} became {new!r:.200}"
