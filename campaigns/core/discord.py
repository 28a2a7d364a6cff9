"""Posting to a Discord webhook. Only its id and token are kept, so no address that a user types is ever called."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from rules.refusal import Refusal

WEBHOOKS = "https://discord.com/api/webhooks/"
LONGEST_POST = 2000
# A channel takes 30 webhook posts a minute.
SECONDS_APART = 2.0
LONGEST_WAIT = 3600.0
TIMEOUT = 10
_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/"
    r"(\d{5,25}/[\w-]{20,200})/?(\?thread_id=\d{5,25})?",
    re.ASCII,
)
SUPPRESS_EMBEDS = 4


def secret_in(address: str) -> str:
    if not (found := _ADDRESS.fullmatch(address.strip())):
        raise Refusal(
            "That is not a Discord webhook. Its address starts with https://discord.com/api/webhooks/.", field="address"
        )
    return found[1] + (found[2] or "")


def plain(text: str) -> str:
    """Users' text stays text: no markup, no mention, no link."""
    escaped = re.sub(r"([\\*_~`|<>\[\]()#:-])", r"\\\1", " ".join(text.split()))
    return escaped.replace("@", "@\u200b")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def posts(lines: Iterable[str]) -> Iterator[str]:
    """The lines, in as few posts as hold them."""
    text = ""
    for line in lines:
        if _length(line) > LONGEST_POST:
            line = line[: LONGEST_POST // 2 - 1] + "…"
        if text and _length(f"{text}\n{line}") > LONGEST_POST:
            yield text
            text = ""
        text = f"{text}\n{line}" if text else line
    if text:
        yield text


@dataclass(frozen=True)
class Reply:
    """`wait` is the seconds before the next post. `error` is empty on success."""

    error: str = ""
    wait: float = SECONDS_APART
    limited: bool = False
    hopeless: bool = False


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


def _seconds(*values: object) -> float:
    for value in values:
        with suppress(ValueError):
            if (seconds := float(str(value))) >= 0:
                return min(max(seconds, SECONDS_APART), LONGEST_WAIT)
    return SECONDS_APART


def _refused(error: HTTPError) -> Reply:
    if error.code == 429:
        asked = None
        with suppress(OSError, HTTPException, ValueError, AttributeError):
            asked = json.loads(error.read(10_000)).get("retry_after")
        return Reply("Discord asked us to slow down.", _seconds(asked, error.headers["Retry-After"]), limited=True)
    if error.code in (401, 403, 404):
        return Reply("Discord does not know this webhook. It may have been deleted.", hopeless=True)
    return Reply(f"Discord answered with error {error.code}.", hopeless=error.code < 500)


def post(secret: str, text: str) -> Reply:
    body = {"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    headers = {"Content-Type": "application/json", "User-Agent": "Warchest"}
    request = Request(WEBHOOKS + secret, json.dumps(body).encode(), headers)
    try:
        with build_opener(_NoRedirects).open(request, timeout=TIMEOUT) as answer:
            spent = answer.headers["X-RateLimit-Remaining"] == "0"
            return Reply(wait=_seconds(answer.headers["X-RateLimit-Reset-After"] if spent else None))
    except HTTPError as error:
        with error:
            return _refused(error)
    except (OSError, HTTPException):
        return Reply("Discord could not be reached.")
