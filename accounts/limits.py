"""How often one may sign up and sign in. Every worker counts in the same cache.

allauth limits the other forms. Here it would not do: it answers 429 when its lock is busy, as it is when a club signs
up together, and it gives a guesser fresh tries for each spelling of the Host header.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.locks import one_at_a_time
from accounts.views.base import View


@dataclass
class Limit:
    name: str
    most: int
    seconds: int = 60

    def allows(self, who: str) -> bool:
        """Counts the try, unless it is one too many."""
        with self._recent_tries(who) as tries:
            if allowed := len(tries) < self.most:
                tries.append(time.time())
        return allowed

    def forgive(self, who: str) -> None:
        """Takes one try back."""
        with self._recent_tries(who) as tries:
            del tries[-1:]

    @contextmanager
    def _recent_tries(self, who: str) -> Iterator[list[float]]:
        key = f"{self.name}:{sha256(who.encode()).hexdigest()}"
        with one_at_a_time(key):
            tries = [when for when in cache.get(key, []) if when > time.time() - self.seconds]
            yield tries
            cache.set(key, tries, self.seconds)


# A whole club may share one address, and mistype.
SIGN_UPS = Limit("sign-ups", 120)
SIGN_INS = Limit("sign-ins", 240)
WRONG_PASSWORDS = Limit("wrong-passwords", 60)
WRONG_PASSWORDS_FOR_A_NAME = Limit("wrong-passwords-for-a-name", 10, seconds=300)


def address_of(request: HttpRequest) -> str:
    """An IPv6 caller can choose among all the addresses of its /64."""
    address = ip_address(request.META["REMOTE_ADDR"])
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def too_many(request: HttpRequest) -> HttpResponse:
    response = render(request, "accounts/too_many.html", status=429)
    response["Retry-After"] = "60"
    return response


def limited(view: View, limit: Limit) -> View:
    @wraps(view)
    def counted(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        # Django's form views take a PUT for a POST.
        if request.method in ("GET", "HEAD") or limit.allows(address_of(request)):
            return view(request, **kwargs)
        return too_many(request)

    return counted
