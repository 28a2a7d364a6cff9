"""Error answers: a page for people, JSON under /api/."""

import errno
import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from rules.ruleset import UnknownHouseRule


def _answer(request: HttpRequest, status: int, detail: str, template: str = "") -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": detail}, status=status)
    if status not in (403, 404):
        template = template or f"{status if status >= 500 else 400}.html"
        # Without the request: reading it, or its user from the database, may be the very thing that failed.
        return HttpResponse(render_to_string(template, {"detail": detail}), status=status)
    return render(request, f"{status}.html", {"detail": detail}, status=status)


def _is_outage(error: BaseException | None) -> bool:
    """Django wraps some of these, such as a session that could not be saved."""
    if error is None:
        return False
    full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    return full or isinstance(error, OperationalError | InterfaceError) or _is_outage(error.__context__)


def _unavailable(request: HttpRequest) -> HttpResponse:
    advice = "Send it again with the same Idempotency-Key: it counts only once."
    response = _answer(request, 503, f"The database is not answering, or its disk is full. {advice}")
    response["Retry-After"] = "10"
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _is_outage(exception):
        return _unavailable(request)
    if isinstance(exception, DisallowedHost):
        return _answer(request, 400, "This site does not answer to that address. Its owner can set WARCHEST_URL to it.")
    if isinstance(exception, TooManyFilesSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        return _answer(
            request, 400, f"That is more than the limit of {most} files at once. Zip the folder, and send the zip."
        )
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return _answer(request, 400, "That is too much to send at once. Send less.")
    return _answer(request, 400, "The request could not be read.")


def length_required(request: HttpRequest) -> HttpResponse:
    return _answer(request, 411, "The body came in chunks. Send it whole, with a Content-Length header.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, 403, str(exception) or "Your account does not have that right.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, 404, "There is no such call. /api/v1/schema/ lists them all.")


def server_error(request: HttpRequest) -> HttpResponse:
    if _is_outage(sys.exception()):
        return _unavailable(request)
    if isinstance(error := sys.exception(), UnknownHouseRule):
        return _answer(request, 500, error.message, "needs_upgrade.html")
    return _answer(request, 500, "The server failed. Send it again with the same Idempotency-Key: it counts only once.")
