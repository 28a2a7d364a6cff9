"""One tab's stream of server-sent events. It says only that the campaign has changed."""

import asyncio
import random
from contextlib import suppress

from a2wsgi.asgi_typing import Receive, Send

from warchest.live.hub import Tab

# Proxies close a connection that is silent for a minute.
QUIET_SECONDS = 25
# The browser then connects anew, and must still be signed in. Each stream's is a little shorter, by chance.
LONGEST_SECONDS = 600
HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]


async def _end_when_gone(tab: Tab, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    tab.end()


async def stream(tab: Tab, receive: Receive, send: Send) -> None:
    async def say(text: str) -> None:
        await send({"type": "http.response.body", "body": f"{text}\n\n".encode(), "more_body": True})

    leaving = asyncio.create_task(_end_when_gone(tab, receive))
    expiry = asyncio.get_running_loop().call_later(LONGEST_SECONDS * random.uniform(0.8, 1), tab.end)
    try:
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        await say(f"retry: 1000\nevent: quiet\ndata: {tab.version.counter}")
        while not tab.ended:
            with suppress(TimeoutError):
                async with asyncio.timeout(QUIET_SECONDS):
                    await tab.has_news.wait()
            kind = "change" if tab.has_news.is_set() else "quiet"
            tab.has_news.clear()
            if not tab.ended:
                await say(f"event: {kind}\ndata: {tab.version.counter}")
        await send({"type": "http.response.body", "body": b""})
    finally:
        leaving.cancel()
        expiry.cancel()
