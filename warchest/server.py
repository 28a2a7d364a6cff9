"""Runs the site on Granian."""

import ctypes
import gc
import multiprocessing
import os
import platform
import signal
import threading
import time
from collections.abc import Callable
from types import FrameType

from django.conf import settings
from django.db import connection
from django.urls import get_resolver
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from warchest.network import Place

# How long requests in progress get to finish when the server stops.
GRACE_SECONDS = 5
# To one worker. Each tab that is on screen keeps one open.
MOST_CONNECTIONS = 4000
# The environment variable in which the server tells its workers the names that this machine answers to.
HOST_NAMES = "_WARCHEST_HOST_NAMES"
# See mallopt(3).
M_ARENA_MAX = -8


def _stop_with_parent() -> None:
    """A worker that outlived a killed server would hold the port against the next."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os._exit(1)


def start_worker() -> object:
    if multiprocessing.parent_process() and os.name == "posix":
        # A terminal signals the workers too, and one that stopped before the server would be taken to have crashed.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
        # Until Granian sets a handler, a forked worker has the server's, which would swallow the order to stop.
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
    from warchest.asgi import application

    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *os.environ[HOST_NAMES].split()]
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    return application


def _allow_connections() -> None:
    """Systems start a process with room for as few as 256 open files."""
    if os.name == "posix":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MOST_CONNECTIONS if most == resource.RLIM_INFINITY else min(2 * MOST_CONNECTIONS, most)
        if 0 <= now < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _share_one_heap() -> None:
    """glibc gives each thread a heap, which stays as large as the largest page that the thread has drawn."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def _prepare_to_fork() -> None:
    # Imported once here, every view is ready in every forked worker.
    get_resolver().reverse_dict  # noqa: B018
    # No database connection survives a fork.
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
    # The collector would otherwise walk all of Django in mid-request, and copy the memory that workers share.
    gc.collect()
    gc.freeze()
    gc.set_threshold(5_000, 5, 5)


class Server:
    def __init__(self, place: Place, *, workers: int, when_ready: Callable[[], None]) -> None:
        self.place = place
        self.workers = workers
        self.when_ready = when_ready
        self.stopping = False
        self.stops_on_hangup = os.name == "posix" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN

    def run(self) -> None:
        """Returns once a signal has stopped the server."""
        os.environ[HOST_NAMES] = " ".join(self.place.host_names())
        granian = Granian(
            "warchest.server:start_worker",
            factory=True,
            address=str(self.place.address),
            port=self.place.port,
            interface=Interfaces.ASGI,
            http=HTTPModes.http1,
            websockets=False,
            workers=self.workers,
            backpressure=MOST_CONNECTIONS,
            respawn_failed_workers=True,
            workers_kill_timeout=GRACE_SECONDS,
            log_level=LogLevels.error,
            log_dictconfig={"handlers": {}, "loggers": {"_granian": {}}},
        )
        granian.on_startup(self._handle_signals)
        granian.on_startup(threading.Thread(target=self._wait_until_ready, daemon=True).start)
        _allow_connections()
        _share_one_heap()
        _prepare_to_fork()
        try:
            granian.serve()
        except SystemExit:
            # A service manager may signal every process at once. A worker that obeys first is then no failure.
            if not self.stopping:
                raise

    def _handle_signals(self) -> None:
        stop_granian = signal.getsignal(signal.SIGTERM)
        assert callable(stop_granian)

        def stop(number: int, frame: FrameType | None) -> None:
            self.stopping = True
            stop_granian(number, frame)

        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
        if os.name == "posix":
            # Granian would take a closed terminal for an order to restart its workers.
            signal.signal(signal.SIGHUP, stop if self.stops_on_hangup else signal.SIG_IGN)

    def _wait_until_ready(self) -> None:
        while not self.stopping:
            time.sleep(0.1)
            if self.place.answers():
                self.when_ready()
                return
