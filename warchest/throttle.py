"""The API's rate limit."""

import threading
from collections import Counter
from time import monotonic
from typing import TYPE_CHECKING

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

if TYPE_CHECKING:
    from rest_framework.views import APIView


class Tally:
    """Calls by caller in the current minute. It is emptied each minute, so it cannot grow without end."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._calls: Counter[str] = Counter()
        self._ends = float("-inf")

    def count(self, caller: str, *, limit: int, now: float) -> float:
        """Seconds that the caller must wait, or 0 if this call may go ahead."""
        with self._lock:
            if now >= self._ends:
                self._calls.clear()
                self._ends = now + 60
            self._calls[caller] += 1
            return self._ends - now if self._calls[caller] > limit else 0


class CallsPerMinute(BaseThrottle):
    """Each worker counts in its own memory: a shared count would cost a database write for every call."""

    tally = Tally()

    def allow_request(self, request: Request, view: "APIView") -> bool:
        caller = f"user {request.user.pk}" if request.user.is_authenticated else request.META.get("REMOTE_ADDR", "")
        self._wait = self.tally.count(caller, limit=settings.API_CALLS_PER_MINUTE, now=monotonic())
        return not self._wait

    def wait(self) -> float:
        return self._wait
