"""Addresses that are handed to someone outside the browser, or taken from a request."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import User
from warchest import __version__


def absolute(request: HttpRequest, path: str) -> str:
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def is_local(url: str) -> bool:
    """Whether it is safe to send the browser on to an address that came with its request."""
    plain = url.startswith("/") and url.isprintable() and len(url) < 1000
    return plain and url_has_allowed_host_and_scheme(url, allowed_hosts=None)


def reset_key(user: User) -> str:
    """Good until the user's password changes or they sign in, within PASSWORD_RESET_TIMEOUT."""
    return f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"


def reset_path(key: str) -> str:
    user_part, _, secret = key.partition("-")
    return reverse("account_reset_password_from_key", args=[user_part, secret])


def discord_user_agent(site: str) -> str:
    """In the form that Discord requires of every caller."""
    return f"DiscordBot ({site}, {__version__})"
