"""The address of a page, without a search of the URL configuration each time."""

from functools import cache
from typing import Any
from uuid import UUID

from django.urls import reverse


@cache
def _pattern(route: str, ids: int) -> str:
    blank = UUID(int=0)
    return reverse(route, args=[blank] * ids).replace(str(blank), "{}")


def address(route: str, *ids: Any) -> str:
    """The same as `reverse(route, args=ids)`."""
    if all(type(each) is UUID for each in ids):
        return _pattern(route, len(ids)).format(*ids)
    return reverse(route, args=ids)
