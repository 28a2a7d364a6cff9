"""Ways in, where they differ from allauth's."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.actions import make_owner, open_account
from accounts.admission import admits
from accounts.forms import SignUpForm, refuse
from accounts.owner import opens_site
from accounts.views.base import form_page, form_view, sent
from rules.refusal import Refusal


class SignIn(allauth.LoginView):
    def get_context_data(self, **kwargs: Any) -> Any:
        ways = {"discord_sign_in": settings.DISCORD_SIGN_IN, "may_sign_up": admits(self.get_next_url())}
        return super().get_context_data(**kwargs) | ways


class SignUp(allauth.SignupView):
    def is_open(self) -> bool:
        return admits(self.get_next_url())

    def closed(self) -> HttpResponse:
        return render(self.request, self.template_name_signup_closed, status=403)

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(**kwargs) | {"discord_sign_in": settings.DISCORD_SIGN_IN}

    def form_valid(self, form: SignUpForm) -> Any:
        try:
            user = open_account(**form.arguments())
        except Refusal as refusal:
            refuse(form, refusal)
            return self.form_invalid(form)
        return perform_login(self.request, user, redirect_url=self.get_success_url(), signup=True)


class ForgotPassword(allauth.PasswordResetView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.SENDS_MAIL:
            return render(request, "accounts/ask_owner.html")
        return super().dispatch(request, *args, **kwargs)


@form_view
def claim(request: HttpRequest, secret: str) -> HttpResponse:
    if not opens_site(secret):
        return render(request, "accounts/claim_spent.html", status=404)
    form = SignUpForm(sent(request))
    try:
        if request.user.is_authenticated and "mine" in request.POST:
            make_owner(request.user, owner_secret=secret)
        elif form.is_valid():
            perform_login(request, open_account(**form.arguments(), owner_secret=secret), signup=True)
        else:
            return form_page(request, "accounts/claim.html", form)
    except Refusal as refusal:
        if refusal.field is None:
            return render(request, "accounts/claim_spent.html", status=404)
        refuse(form, refusal)
        return form_page(request, "accounts/claim.html", form)
    messages.success(request, "You own this site. If someone forgets their password, see your account page.")
    return redirect(settings.LOGIN_REDIRECT_URL)
