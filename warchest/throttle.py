"""The API's rate limit."""

import mmap
import threading
from struct import Struct
from time import monotonic
from typing import TYPE_CHECKING

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

if TYPE_CHECKING:
    from rest_framework.views import APIView

# Whose it is, when their minute ends, and their calls in it.
_SLOT = Struct("qdq")
_SLOTS = 2**16


class Tally:
    """Calls by caller in their current minute, in a fixed block of memory that forked workers share.

    Workers take no lock against each other, since a killed one would keep it. So calls at the same moment may
    count as one, and two callers who share a slot restart each other's count. Neither refuses anyone early.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._slots = mmap.mmap(-1, _SLOTS * _SLOT.size)

    def count(self, caller: str, *, limit: int, now: float) -> float:
        """Seconds that the caller must wait, or 0 if this call may go ahead."""
        mark = hash(caller)
        start = mark % _SLOTS * _SLOT.size
        with self._lock:
            owner, ends, calls = _SLOT.unpack_from(self._slots, start)
            if owner != mark or now >= ends:
                ends, calls = now + 60, 0
            # Not `pack_into`, which clears the slot first, for another worker to see.
            self._slots[start : start + _SLOT.size] = _SLOT.pack(mark, ends, calls + 1)
        return float(ends - now) if calls >= limit else 0


class CallsPerMinute(BaseThrottle):
    """Each server counts for itself: a count that machines shared would cost a database write for every call."""

    tally = Tally()

    def allow_request(self, request: Request, view: "APIView") -> bool:
        caller = f"user {request.user.pk}" if request.user.is_authenticated else request.META.get("REMOTE_ADDR", "")
        self._wait = self.tally.count(caller, limit=settings.API_CALLS_PER_MINUTE, now=monotonic())
        return not self._wait

    def wait(self) -> float:
        return self._wait
