"""The API's rate limit."""

from contextlib import suppress

from django.conf import settings
from django.core.cache import BaseCache, caches
from rest_framework.throttling import UserRateThrottle


class CallsPerMinute(UserRateThrottle):
    """For each user, or for each address that has no token."""

    @property
    def cache(self) -> BaseCache:  # type: ignore[override]
        return caches["throttle"]

    def get_rate(self) -> str:
        return f"{settings.API_CALLS_PER_MINUTE}/minute"

    def throttle_success(self) -> bool:
        # On a full disk the call goes uncounted, so that reading still works.
        with suppress(OSError):
            super().throttle_success()
        return True
