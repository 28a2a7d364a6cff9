"""Fits django-allauth to this site."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode

from accounts.admission import admits
from accounts.links import absolute, discord_user_agent, is_local, reset_path
from accounts.models import User

log = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "enter_current_password": "That is not your current password.",
        "incorrect_password": "That is not your password.",
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes, or reset your password.",
        "username_password_mismatch": "That username and password do not match.",
        "username_taken": "That username is taken. Choose another, or sign in if it is yours.",
    }

    def is_safe_url(self, url: str) -> bool:
        return is_local(url)

    def is_ajax(self, request: HttpRequest) -> bool:
        return False

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # The stock key holds the Host header, which would give a guesser fresh tries for each spelling of it.
        # With the password's hash in it, a new password lifts the lock, however it was set.
        name = str(credentials.get("username", ""))
        return name.upper() + "".join(User.objects.filter(username__iexact=name).values_list("password", flat=True))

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


class DiscordAdapter(DefaultSocialAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        return admits(sociallogin.get_redirect_url(request))

    def get_requests_session(self) -> Any:
        session = super().get_requests_session()
        session.headers["User-Agent"] = discord_user_agent(absolute(self.request, "/"))
        return session

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: Any) -> str:
        return reverse("account")

    def on_authentication_error(self, request: HttpRequest, provider: Any, **details: Any) -> None:
        state = details["extra_context"].get("state") or {}
        raise ImmediateHttpResponse(self.failure(request, details["exception"], state.get("next")))

    def failure(self, request: HttpRequest, error: Exception | None, destination: str | None = None) -> HttpResponse:
        if error:
            log.error("Could not sign someone in with Discord; check DISCORD_CLIENT_SECRET. %r", error)
        messages.error(request, "Discord did not sign you in. Try again, or use a password.")
        if request.user.is_authenticated:
            return redirect("account")
        return redirect(reverse("account_login") + (f"?{urlencode({'next': destination})}" if destination else ""))
