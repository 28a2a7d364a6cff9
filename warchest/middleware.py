"""What happens to every request before and after its view."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import Http404, HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from warchest.errors import length_required

Handler = Callable[[HttpRequest], HttpResponseBase]
_SHRINKS = ("text/", "application/json", "application/vnd.oai.openapi", "image/svg+xml")


def behind_proxy(get_response: Handler) -> Handler:
    """Warchest speaks no TLS, so an https address means that a proxy stands in front, and knows the caller."""
    if not settings.SITE_URL.startswith("https:"):
        raise MiddlewareNotUsed

    def handle(request: HttpRequest) -> HttpResponseBase:
        # Whoever came by plain HTTP is then redirected.
        request.META["wsgi.url_scheme"] = "http" if request.headers.get("X-Forwarded-Proto") == "http" else "https"
        # Only the last address is the proxy's word. The caller may have written the others.
        with suppress(ValueError):
            caller = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip().partition("%")[0]
            request.META["REMOTE_ADDR"] = str(ip_address(caller))
        return get_response(request)

    return handle


def no_null_in_path(get_response: Handler) -> Handler:
    """PostgreSQL raises an error on being asked for such a text, and no page has one in its address."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        if "\0" in request.path:
            raise Http404
        return get_response(request)

    return handle


def no_lost_body(get_response: Handler) -> Handler:
    """A call without its last slash is redirected, and after a 301 a client sends a GET. After a 308 it repeats."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if response.status_code == 301 and request.method == "POST" and request.path.startswith("/api/"):
            response.status_code = 308
        return response

    return handle


def require_length(get_response: Handler) -> Handler:
    """Django reads a chunked body as empty, and a call would then run with its defaults."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        return length_required(request) if "Transfer-Encoding" in request.headers else get_response(request)

    return handle


class CompressText(GZipMiddleware):
    """Compresses pages and static files alike, which spares a collect step."""

    def process_request(self, request: HttpRequest) -> None:
        # Compression makes an ETag weak, and WhiteNoise knows only its own strong one.
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        whole = response.status_code != 206 and request.method != "HEAD"
        if whole and response.get("Content-Type", "").startswith(_SHRINKS):
            return super().process_response(request, response)
        return response
