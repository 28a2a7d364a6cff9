"""Signing in with Discord, on a site that is set up for it."""

from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from allauth.socialaccount import views as allauth
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.discord import views as provider
from csp.decorators import csp_update
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.actions import disconnect_discord
from accounts.adapter import back_to_sign_in
from accounts.forms import DiscordSignUpForm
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
    form_class = DiscordSignUpForm

    def form_valid(self, form: DiscordSignUpForm) -> Any:
        try:
            return super().form_valid(form)
        except Refusal:
            messages.info(self.request, "Someone took that username just now. Continue with Discord again.")
        except IntegrityError:
            messages.info(self.request, "That Discord account has signed up meanwhile. Sign in with it.")
        return back_to_sign_in(self.sociallogin.get_redirect_url(self.request))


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
