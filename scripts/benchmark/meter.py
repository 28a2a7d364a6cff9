"""Tells the benchmark which route answered, and what that cost."""

import time
from collections.abc import Callable
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]


def meter(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        queries = 0

        def count(execute: Callable[..., Any], *arguments: Any) -> Any:
            nonlocal queries
            queries += 1
            return execute(*arguments)

        started = time.thread_time()
        with connection.execute_wrapper(count):
            response = get_response(request)
        route = request.resolver_match.url_name if request.resolver_match else None
        response["Meter"] = f"{route} {queries} {time.thread_time() - started}"
        return response

    return handle
