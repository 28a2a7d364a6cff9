"""Addresses that are handed to someone outside the browser."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import User


def absolute(request: HttpRequest, path: str) -> str:
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def reset_key(user: User) -> str:
    """Good until the user's password changes or they sign in, within PASSWORD_RESET_TIMEOUT."""
    return f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"


def reset_path(key: str) -> str:
    user_part, _, secret = key.partition("-")
    return reverse("account_reset_password_from_key", args=[user_part, secret])
