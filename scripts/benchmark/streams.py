"""Thousands of tabs that listen for changes, on one thread."""

import asyncio
import re
import resource
import threading
from collections.abc import Callable
from typing import Self

_EVENT = re.compile(rb"event: (\w+)\ndata: (\d+)")
Hearer = Callable[[str, int], object]


class Streams:
    """A stream that breaks off or is refused adds to `errors`."""

    def __init__(self, port: int, errors: list[str]) -> None:
        self.port, self.errors, self.changes = port, errors, 0
        self.loop, self.tasks = asyncio.new_event_loop(), set[asyncio.Task[None]]()

    def __enter__(self) -> Self:
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        asyncio.run_coroutine_threadsafe(self._close(), self.loop).result()

    async def _close(self) -> None:
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)

    async def _listen(self, home: str, session: str, hear: Hearer) -> None:
        task = asyncio.current_task()
        assert task
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        writer = None
        try:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            writer.write(
                f"GET {home}stream/ HTTP/1.1\r\nHost: localhost\r\nCookie: sessionid={session}\r\n\r\n".encode()
            )
            if (status := await reader.readline()).split()[1:2] != [b"200"]:
                raise OSError(f"It answered {status!r}.")
            while True:
                if found := _EVENT.search(await reader.readuntil(b"\n\n")):
                    self.changes += found[1] == b"change"
                    hear(found[1].decode(), int(found[2]))
        except (OSError, EOFError) as error:
            self.errors.append(f"A stream: {error!r}")
            hear("broken", 0)
        finally:
            if writer:
                writer.close()

    def open(self, home: str, session: str, hear: Hearer) -> Callable[[], object]:
        """Gives what closes it."""
        return asyncio.run_coroutine_threadsafe(self._listen(home, session, hear), self.loop).cancel

    def open_many(self, tabs: list[tuple[str, str]]) -> None:
        """One after another."""
        for home, session in tabs:
            self._open_and_wait(home, session)

    def _open_and_wait(self, home: str, session: str) -> None:
        heard = threading.Event()
        self.open(home, session, lambda *_: heard.set())
        if not heard.wait(60):
            raise TimeoutError("A stream said nothing for a minute.")
