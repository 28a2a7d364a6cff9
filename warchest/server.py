"""Runs the site on Granian."""

import ctypes
import gc
import logging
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
from django.core.management import CommandError
from django.db import connection
from django.urls import get_resolver
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server.mp import MPServer, WorkerProcess

from warchest.environment import THREADS
from warchest.network import Place

# How long requests in progress get to finish when the server stops.
GRACE_SECONDS = 5
# A replacement worker that fails this soon shows that another would too.
TRIAL_SECONDS = 5
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8

logger = logging.getLogger(__name__)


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
    # Until Granian sets a handler, a forked worker has the server's, which would swallow the order to stop.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    from warchest.wsgi import application

    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *host_names]
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    return application


class Server(MPServer):
    """Watches its workers from the main thread, where signals are handled. Ctrl-C and service managers signal the
    workers too, and Granian's own watchers take one that obeys before the server does for one that has crashed."""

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
        self.under_nohup = hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN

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

    def signal_handler_interrupt(self, *args: Any, **kwargs: Any) -> None:
        self.interrupt_signal = True

    def signal_handler_reload(self, *args: Any, **kwargs: Any) -> None:
        """SIGHUP: the terminal has closed."""
        if not self.under_nohup:
            self.interrupt_signal = True

    def _spawn_worker(self, idx: int, target: Any, callback_loader: Any) -> WorkerProcess:  # type: ignore[override]
        worker = super()._spawn_worker(idx, target, callback_loader)
        # Keeps Granian's watcher quiet.
        worker.interrupt_by_parent = True
        return worker

    def _serve_loop(self, spawn_target: Any, target_loader: Any) -> None:
        ready = False
        while True:
            time.sleep(0.2 if ready else 0.05)
            ended = [worker for worker in self.wrks if worker.inner.exitcode is not None]
            if self.interrupt_signal:
                return
            for worker in ended:
                self._replace(worker, spawn_target, target_loader)
            if not ready and (ready := self.place.answers()):
                self.when_ready()

    def _replace(self, worker: WorkerProcess, spawn_target: Any, target_loader: Any) -> None:
        number, status = worker.idx + 1, worker.inner.exitcode
        if status not in (0, -signal.SIGTERM):
            if worker.idx in self.respawned_wrks and time.monotonic() - worker.birth < TRIAL_SECONDS:
                self.shutdown()  # type: ignore[no-untyped-call]
                raise CommandError(f"Worker {number} ended again, with status {status}, so the site has stopped.")
            logger.error("Worker %s ended with status %s. Starting another.", number, status)
        self._respawn_workers([worker.idx], spawn_target, target_loader)
