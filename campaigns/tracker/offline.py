"""The service worker that lets a tracker load with no connection."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """A worker reaches only the addresses below its own, so it cannot be a static file."""
    return render(request, "tracker/worker.js", content_type="text/javascript")
