"""A quartermaster. It pays for each of your forces' repairs, up to a limit, and says what waits for you.

WARCHEST_TOKEN=... python bot.py http://localhost:8000 500
"""

import json
import os
import sys
import time
from urllib.error import HTTPError, URLError
from urllib.parse import urljoin
from urllib.request import Request, urlopen
from uuid import uuid4

SITE, LIMIT = sys.argv[1], int(sys.argv[2])


class Refused(Exception):
    pass


def call(path, body=None):
    """A GET, or with a body a POST. Every try has the same key, so it counts once."""
    headers = {
        "Authorization": f"Bearer {os.environ['WARCHEST_TOKEN']}",
        "Content-Type": "application/json",
        "Idempotency-Key": uuid4().hex,
    }
    request = Request(urljoin(SITE, path), None if body is None else json.dumps(body).encode(), headers)
    for wait in (1, 5, 20):
        try:
            with urlopen(request, timeout=30) as answer:
                return json.load(answer)
        except HTTPError as error:
            if error.code != 429 and error.code < 500:
                raise Refused(json.load(error)["detail"]) from None
            time.sleep(int(error.headers.get("Retry-After", wait)))
        except (URLError, TimeoutError):
            time.sleep(wait)
    sys.exit(f"{SITE} does not answer.")


def rows(path):
    while path:
        page = call(path)
        yield from page["results"]
        path = page["next"]


def repair(force):
    repairs = f"{force}repairs/"
    jobs = next(field for field in call(repairs)["fields"] if field["name"] == "jobs")
    order = {"jobs": [choice["value"] for choice in jobs["choices"]]}
    bill = call(f"{repairs}?preview", order)
    print(call(f"{repairs}?price={bill['price']}", order)["summary"])


for campaign in rows("/api/v1/campaigns/"):
    root = f"/api/v1{campaign['path']}"
    for force_id in call(root)["you"]["forces"]:
        force = call(f"{root}forces/{force_id}/")
        if force["repair_bill"] > LIMIT:
            print(f"{force['name']}: repairs would cost {force['repair_bill']}, so that is for you to decide")
        elif force["repair_bill"]:
            try:
                repair(f"{root}forces/{force_id}/")
            except Refused as refusal:
                print(f"{force['name']}: {refusal}")
    for step in rows(f"{root}waiting/"):
        if step["due"]:
            print(f"{step['title']}: {urljoin(SITE, step['page'])}")
