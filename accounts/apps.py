from allauth.core.internal import ratelimit
from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        # allauth answers 429 after waiting a second for a counter's lock, as happens when a club signs up together.
        ratelimit.CACHE_LOCK_WAIT_TIMEOUT = 2 * ratelimit.CACHE_LOCK_TIMEOUT
