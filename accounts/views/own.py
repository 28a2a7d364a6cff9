"""A user's own account."""

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.actions import close_account, set_email
from accounts.forms import EmailForm, PasswordForm, TokenForm, refuse
from accounts.tokens import MOST_TOKENS, issue_token
from accounts.views.base import UserRequest, account_view, form_page, sent
from rules.refusal import Refusal


@account_view
def account(request: UserRequest) -> HttpResponse:
    form, secret = TokenForm(sent(request), user=request.user), None
    if form.is_valid():
        try:
            secret = issue_token(request.user, form.cleaned_data["name"])
            form = TokenForm(user=request.user)
        except Refusal as refusal:
            refuse(form, refusal)
    return form_page(
        request,
        "accounts/account.html",
        form,
        secret=secret,
        tokens=request.user.tokens.all(),
        most=MOST_TOKENS,
        discord_sign_in=settings.DISCORD_SIGN_IN,
        discord=SocialAccount.objects.filter(user=request.user).first() if settings.DISCORD_SIGN_IN else None,
    )


@login_required(redirect_field_name=None)
@require_POST
def revoke(request: UserRequest, token_id: int) -> HttpResponse:
    if token := request.user.tokens.filter(pk=token_id).first():
        token.delete()
        messages.success(request, f"The token “{token}” no longer works.")
    return redirect("account")


@account_view
def email(request: UserRequest) -> HttpResponse:
    form = EmailForm(sent(request), user=request.user)
    if not form.is_valid():
        return form_page(request, "accounts/email.html", form)
    set_email(request.user, form.cleaned_data["email"])
    messages.success(request, "Your email address is saved." if request.user.email else "You have no email address.")
    return redirect("account")


@account_view
def close(request: UserRequest) -> HttpResponse:
    form = PasswordForm(sent(request), user=request.user)
    if form.is_valid():
        try:
            close_account(request.user)
        except Refusal as refusal:
            refuse(form, refusal)
        else:
            logout(request)
            messages.success(request, "Your account is closed.")
            return redirect("account_login")
    return form_page(request, "accounts/close.html", form)
