from allauth.core.internal import ratelimit
from django.apps import AppConfig

from accounts.locks import one_at_a_time


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        # allauth's own lock polls the cache and answers 429 if it loses too often, as when a club signs up together.
        ratelimit.cache_lock = one_at_a_time
