"""What the account pages share."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User

View = Callable[..., HttpResponse]


class UserRequest(HttpRequest):
    user: User


def form_view(view: View) -> View:
    """Never cached: these pages show secrets."""
    return never_cache(require_http_methods(["GET", "HEAD", "POST"])(view))


def account_view(view: View) -> View:
    return login_required(form_view(view))


def sent(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def form_page(request: HttpRequest, template: str, form: Any, **context: Any) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=400 if form.errors else 200)
