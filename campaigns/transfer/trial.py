"""Before an import is committed: its books must balance, and its main pages must open."""

import logging

from django.db import OperationalError
from django.http import HttpRequest
from django.urls import resolve, reverse
from django_htmx.middleware import HtmxDetails

from accounts.models import User
from campaigns.core.audit import faults_in
from campaigns.core.models import Campaign, Member
from campaigns.core.situation import Situation
from campaigns.transfer.policies import carried
from campaigns.transfer.reading import damaged

log = logging.getLogger(__name__)
# Of each kind, the newest. The import holds the database meanwhile.
MOST_PAGES = 12


def _open(path: str, user: User) -> None:
    request = HttpRequest()
    request.method, request.path, request.user = "GET", path, user
    request.resolver_match = page = resolve(path)
    request.htmx = HtmxDetails(request)  # type: ignore[attr-defined]
    page.func(request, **page.kwargs)


def _open_pages(campaign: Campaign, user: User) -> None:
    now = Situation(campaign)
    for member in Member.objects.filter(campaign=campaign, seats__retired=False).distinct()[: 2 * MOST_PAGES]:
        member.campaign, member.present = campaign, True
        now.waits(member)
    for route in ("home", "story"):
        _open(reverse(route, args=[campaign.pk]), user)
    for model in (policy.model for policy in carried() if policy.has_page):
        for row in model.objects.filter(campaign=campaign).order_by("-created_at")[:MOST_PAGES]:
            _open(row.path, user)


def require_sound(campaign: Campaign, gm: User) -> None:
    try:
        if not (faults := faults_in(campaign)):
            _open_pages(campaign, gm)
    except OperationalError:
        raise
    except Exception as error:
        # Each value had its right shape, so they contradict each other in a way that no rule foresaw.
        log.info("An import was refused, since its campaign does not open.", exc_info=True)
        raise damaged("its parts do not fit together") from error
    if faults:
        raise damaged(f"it fails the audit. {faults[0][:300].removesuffix('.')}")
