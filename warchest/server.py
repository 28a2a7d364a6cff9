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
from functools import partial
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.urls import get_resolver
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server.mp import MPServer

from warchest.environment import THREADS
from warchest.network import Place

# How long requests in progress get to finish when the server stops.
GRACE_SECONDS = 5
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def _stop_with_parent() -> None:
    """A worker that outlived a killed server would hold the port against the next."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os._exit(1)


def _tune_the_heap() -> None:
    """glibc would give each thread a heap of its own, and each would grow to the largest page that it has served.
    After one large download, it would also stop handing large blocks back to the system."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)
        libc.mallopt(_M_MMAP_THRESHOLD, 2**19)


def _start_worker(host_names: list[str]) -> WSGIHandler:
    from warchest.wsgi import application

    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *host_names]
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    return application


class Server(MPServer):
    def __init__(self, place: Place, *, workers: int, when_ready: Callable[[], None]) -> None:
        super().__init__(
            "warchest.wsgi:application",
            address=str(place.address),
            port=place.port,
            interface=Interfaces.WSGI,
            http=HTTPModes.http1,
            websockets=False,
            workers=workers,
            blocking_threads=THREADS,
            respawn_failed_workers=True,
            workers_kill_timeout=GRACE_SECONDS,
            log_level=LogLevels.error,
            log_dictconfig={"handlers": {}, "loggers": {"_granian": {}}},
        )
        self.place = place
        self.when_ready = when_ready

    def run(self) -> None:
        """Returns once a signal has stopped the server."""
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
        _tune_the_heap()
        self.serve(target_loader=partial(_start_worker, self.place.host_names()), wrap_loader=False)

    def startup(self, spawn_target: Any, target_loader: Any) -> None:
        super().startup(spawn_target, target_loader)  # type: ignore[no-untyped-call]
        while not self.main_loop_interrupt.wait(0.05):
            if self.place.answers():
                self.when_ready()
                return
