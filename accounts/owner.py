"""The one-time link that gives a site its owner."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User


def _secret() -> str | None:
    """A closed account keeps its `is_owner`, so the count only rises, and no used link ever comes back."""
    owners = list(User.objects.filter(is_owner=True).values_list("is_active", flat=True))
    if any(owners):
        return None
    return salted_hmac("accounts.owner", str(len(owners)), algorithm="sha256").hexdigest()[:32]


def owner_link() -> str | None:
    """The link's path, or None if the site has an owner."""
    secret = _secret()
    return reverse("account_claim", args=[secret]) if secret else None


def opens_site(secret: str) -> bool:
    wanted = _secret()
    return wanted is not None and constant_time_compare(secret, wanted)
