"""Signing in with Discord, on a site that is set up for it."""

from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from allauth.socialaccount import views as allauth
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.internal.flows.signup import clear_pending_signup, complete_social_signup
from allauth.socialaccount.providers.discord import views as provider
from csp.decorators import csp_update
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.actions import disconnect_discord, open_account
from accounts.forms import DiscordSignUpForm, refuse
from accounts.views.base import UserRequest, View
from rules.refusal import Refusal


def may_lead_to_discord(view: View) -> View:
    """For a page with the Discord button: browsers hold a form's redirect to the page's `form-action` too."""

    @wraps(view)
    def allowing(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        url = urlsplit(provider.DiscordOAuth2Adapter.authorize_url)
        allow = csp_update({"form-action": [f"{url.scheme}://{url.netloc}"]})
        return (allow(view) if settings.DISCORD_SIGN_IN else view)(request, *args, **kwargs)

    return allowing


def _if_set_up(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        if not settings.DISCORD_SIGN_IN:
            raise Http404
        return view(request)

    return never_cache(checked)


start = _if_set_up(require_POST(provider.oauth2_login))


@_if_set_up
@require_safe
def callback(request: HttpRequest) -> Any:
    try:
        return provider.oauth2_callback(request)
    except KeyError as error:
        # Discord's refusal to give the profile is JSON too, and allauth looks for the user's id in it.
        return get_adapter().failure(request, error)


class SignUp(allauth.SignupView):
    def get_form_class(self) -> type[DiscordSignUpForm]:
        return DiscordSignUpForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return {"data": super().get_form_kwargs().get("data"), "initial": {"username": self.sociallogin.user.username}}

    def form_valid(self, form: DiscordSignUpForm) -> Any:
        try:
            with transaction.atomic():
                self.sociallogin.user = open_account(username=form.cleaned_data["username"], password=None)
                self.sociallogin.save(self.request, connect=True)
        except Refusal as refusal:
            refuse(form, refusal)
            return self.form_invalid(form)
        except IntegrityError:
            clear_pending_signup(self.request)
            messages.info(self.request, "That Discord account has signed up meanwhile. Sign in with it.")
            return redirect("account_login")
        clear_pending_signup(self.request)
        return complete_social_signup(self.request, self.sociallogin)


sign_up = _if_set_up(SignUp.as_view())


@login_required(redirect_field_name=None)
@require_POST
def disconnect(request: UserRequest) -> HttpResponse:
    try:
        disconnect_discord(request.user)
        messages.success(request, "Discord no longer signs you in.")
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("account")
