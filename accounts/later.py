"""Work that must neither hold up a request nor show in how long it takes."""

import logging
import random
import threading
from collections.abc import Callable
from contextvars import copy_context

from django.db import connection

log = logging.getLogger(__name__)
# By then the answer has gone. It varies, so that a later request cannot be timed to meet the work.
PAUSE_SECONDS = (0.2, 1.0)
THREAD_NAME = "later"


def later(work: Callable[[], object]) -> None:
    """A server that is stopping waits for it, as for a request. A killed one loses it."""

    def run() -> None:
        try:
            work()
        except Exception:
            log.exception("Could not finish what a request left for later.")
        finally:
            connection.close()

    timer = threading.Timer(random.uniform(*PAUSE_SECONDS), copy_context().run, [run])
    timer.name, timer.daemon = THREAD_NAME, False
    timer.start()
