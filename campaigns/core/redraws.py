"""An open page that has heard of a change asks for itself again, with the stamp that it was drawn under."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers

from campaigns.core.models import Member
from campaigns.core.versions import seen_from_force

STAMP = "Warchest-Stamp"


def add_counts(response: Any, member: Member) -> None:
    """How far the campaign is, and how many things wait for the member."""
    response["Warchest-Counter"] = member.campaign.counter
    response["Warchest-Notices"] = member.notice_count or 0


def about_one_force(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view below `campaign_view` that shows no other force's purse or `own_affair`. It is not drawn again when
    only those have changed."""

    @wraps(view)
    def unless_unchanged(request: Any, force_id: UUID) -> HttpResponse:
        request.stamp = seen_from_force(request.campaign, force_id)
        if request.headers.get(STAMP) != request.stamp:
            return view(request, force_id)
        add_never_cache_headers(unchanged := HttpResponse(status=204))
        return unchanged

    return unless_unchanged
