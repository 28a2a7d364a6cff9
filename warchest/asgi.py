"""The site with pushed updates. Pages run on a few threads, as under WSGI, and open streams hold none."""

import asyncio
import re
import signal
import threading
from contextlib import suppress
from functools import partial
from string import punctuation
from typing import Any
from urllib.parse import quote

import msgspec
from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import HTTPScope, Receive, ReceiveEvent, Scope, Send, SendEvent

from warchest import wsgi  # isort: skip (it loads the apps)
from campaigns.core.changes import ADMITTED, Admission
from warchest.environment import THREADS
from warchest.live.hub import Hub
from warchest.live.stream import stream
from warchest.live.watch import watch

STREAM = re.compile(r"/campaigns/[^/]+/stream/")
hub = Hub()
pages = WSGIMiddleware(wsgi.application, workers=THREADS)  # type: ignore[arg-type]


def _close_streams_at_a_stop(loop: asyncio.AbstractEventLoop) -> None:
    """A server that stops waits for its open connections before it says so."""
    stop_server = signal.getsignal(signal.SIGTERM)

    def stop(*signalled: Any) -> None:
        loop.call_soon_threadsafe(hub.close)
        if callable(stop_server):
            stop_server(*signalled)

    # Only the main thread may handle signals.
    with suppress(ValueError):
        signal.signal(signal.SIGTERM, stop)


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    loop = asyncio.get_running_loop()
    threading.Thread(target=watch, args=(hub, loop), name="watch", daemon=True).start()
    _close_streams_at_a_stop(loop)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await send({"type": "lifespan.shutdown.complete"})


async def _stream_if_admitted(scope: HTTPScope, receive: Receive, send: Send) -> None:
    """Django answers the request first, as it would any page's, and names the member if they may listen."""
    answer: list[Any] = []

    async def keep(event: SendEvent) -> None:
        answer.append(event)

    await pages(scope, receive, keep)
    if admitted := dict(answer[0]["headers"]).get(ADMITTED.lower().encode()):
        with hub.listening(msgspec.json.decode(admitted, type=Admission)) as tab:
            return await stream(tab, receive, send)
    for event in answer:
        await send(event)
    return None


async def _whole_body(receive: Receive) -> ReceiveEvent:
    """Half a form must not pass for a whole one."""
    if (event := await receive())["type"] == "http.disconnect":
        raise ConnectionResetError("The sender left in mid-request.")
    return event


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        return await _lifespan(receive, send)
    if scope["type"] == "http":
        # Some clients send a query's accents unescaped.
        scope["query_string"] = quote(scope["query_string"], safe=punctuation).encode()
        if scope["method"] == "GET" and STREAM.fullmatch(scope["path"]):
            return await _stream_if_admitted(scope, receive, send)
    return await pages(scope, partial(_whole_body, receive), send)
