"""Fits django-allauth to this site."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.links import absolute, reset_path

log = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "enter_current_password": "That is not your current password.",
        "incorrect_password": "That is not your password.",
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes.",
        "username_password_mismatch": "That username and password do not match.",
        "username_taken": "That username is taken. Choose another, or sign in if it is yours.",
    }

    def is_safe_url(self, url: str) -> bool:
        local = url.startswith("/") and url.isprintable() and len(url) < 1000
        return local and url_has_allowed_host_and_scheme(url, allowed_hosts=None)

    def is_ajax(self, request: HttpRequest) -> bool:
        return False

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # The stock key holds the Host header, which would give a guesser fresh tries for each spelling of it.
        return str(credentials.get("username", "")).upper()

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        return absolute(self.request, reset_path(key))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A failure goes to the log. On the page it would give away that the address has an account."""
        try:
            super().send_mail(template_prefix, email, context)
        except (OSError, ValueError) as error:
            log.error("Could not send mail; check EMAIL_URL. %s", error)
