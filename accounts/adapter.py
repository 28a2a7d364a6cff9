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

from accounts.admission import admits
from accounts.limits import WRONG_PASSWORDS, WRONG_PASSWORDS_FOR_A_NAME, address_of
from accounts.links import absolute, discord_user_agent, is_local, reset_path
from accounts.models import User

log = logging.getLogger(__name__)


def back_to_sign_in(destination: str | None) -> HttpResponse:
    return redirect(reverse("account_login", query={"next": destination} if destination else None))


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

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """A try is counted before its password is checked, so that guesses sent together cannot pass the limit."""
        name, address = str(credentials.get("username", "")), address_of(request)
        # With the password's hash in the key, a new password lifts the lock, however it was set.
        key = name.upper() + "".join(User.objects.filter(username__iexact=name).values_list("password", flat=True))
        if not (WRONG_PASSWORDS.allows(address) and WRONG_PASSWORDS_FOR_A_NAME.allows(key)):
            raise self.validation_error("too_many_login_attempts")
        if user := super().authenticate(request, **credentials):
            WRONG_PASSWORDS.forgive(address)
            WRONG_PASSWORDS_FOR_A_NAME.forgive(key)
        return user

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
        return back_to_sign_in(destination)
