"""Posting to a Discord webhook. Only its id and token are kept, so no address that a user types is ever called."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

from accounts.links import discord_user_agent
from rules.refusal import Refusal

if TYPE_CHECKING:
    import httpx

WEBHOOKS = "https://discord.com/api/v10/webhooks/"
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
_THREAD = re.compile(
    r"(?:https://(?:(?:ptb|canary)\.)?discord\.com/channels/\d{5,25}/)?(\d{5,25})(?:/\d{5,25})?", re.ASCII
)
SUPPRESS_EMBEDS = 4
# Discord's own codes for a refusal that every later post would meet too.
LASTING_FAULTS = {
    10003: "Discord does not know that thread. It may have been deleted.",
    160005: "That thread is locked.",
    220001: "That channel is a forum. Give the link to one of its posts as the thread.",
}


def secret_in(address: str, thread: str = "") -> str:
    """`thread` is the link to a thread or a forum's post, or its id."""
    if not (found := _ADDRESS.fullmatch(address.strip())):
        raise Refusal(
            "That is not a Discord webhook. Its address starts with https://discord.com/api/webhooks/.", field="address"
        )
    if not thread.strip():
        return found[1] + (found[2] or "")
    if not (named := _THREAD.fullmatch(thread.strip())):
        raise Refusal("That is not a thread. Its link starts with https://discord.com/channels/.", field="thread")
    return f"{found[1]}?thread_id={named[1]}"


def plain(text: str) -> str:
    """Users' text stays text: no markup, no mention, no link."""
    escaped = re.sub(r"([\\*_~`|<>\[\]()#:-])", r"\\\1", " ".join(text.split()))
    # No escape stops a mention, or an address such as discord.gg/x. A space of no width does.
    return re.sub(r"@|\.(?=[^\W\d])", "\\g<0>\u200b", escaped)


def timestamp(moment: datetime) -> str:
    """Discord shows it in each reader's own time zone."""
    return f"<t:{int(moment.timestamp())}:f>"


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
    # No later post would fare better, so the webhook must not be called again.
    lasting: bool = False


def _seconds(*values: object) -> float:
    for value in values:
        with suppress(ValueError):
            if (seconds := float(str(value))) >= 0:
                return min(max(seconds, SECONDS_APART), LONGEST_WAIT)
    return SECONDS_APART


def _details(answer: "httpx.Response") -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(details := answer.json(), dict):
            return details
    return {}


def _refused(answer: "httpx.Response") -> Reply:
    status, details = answer.status_code, _details(answer)
    if status == 429:
        wait = _seconds(details.get("retry_after"), answer.headers.get("Retry-After"))
        return Reply("Discord asked us to slow down.", wait, limited=True)
    if isinstance(code := details.get("code"), int) and code in LASTING_FAULTS:
        return Reply(LASTING_FAULTS[code], hopeless=True, lasting=True)
    if status in (401, 404):
        return Reply("Discord does not know this webhook. It may have been deleted.", hopeless=True, lasting=True)
    return Reply(f"Discord answered with error {status}.", hopeless=status < 500)


def post(secret: str, text: str, site: str = "", picture: bytes | None = None) -> Reply:
    """`picture` is a WebP file. It is uploaded, since Discord could not sign in to fetch it."""
    # Imported here, so that a worker that never posts does not hold its megabytes.
    import httpx

    message = {"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    body: dict[str, Any] = {"json": message}
    if picture:
        body = {
            "data": {"payload_json": json.dumps(message)},
            "files": {"files[0]": ("photo.webp", picture, "image/webp")},
        }
    try:
        answer = httpx.post(
            # Without `wait`, Discord reports success even for a post that it drops.
            httpx.URL(WEBHOOKS + secret).copy_add_param("wait", "true"),
            headers={"User-Agent": discord_user_agent(site)},
            timeout=TIMEOUT,
            **body,
        )
    except httpx.HTTPError:
        return Reply("Discord could not be reached.")
    if not answer.is_success:
        return _refused(answer)
    spent = answer.headers.get("X-RateLimit-Remaining") == "0"
    return Reply(wait=_seconds(answer.headers.get("X-RateLimit-Reset-After") if spent else None))
