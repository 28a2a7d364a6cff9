"""What a browser is told when its user signs out."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase


def may_sign_out(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """The browser drops its copies of pages, its unsent taps and the service worker. It obeys only over HTTPS."""

    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        signed_in, response = request.user.is_authenticated, view(request, **kwargs)
        if signed_in and not request.user.is_authenticated:
            response["Clear-Site-Data"] = '"cache", "storage"'
        return response

    return checked
