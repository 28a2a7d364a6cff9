"""One story for two kinds of reader: a member, and whoever has the public link."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_safe

from campaigns.core.models import Campaign, Member
from campaigns.core.pages import CampaignRequest, campaign_view
from campaigns.story.chapters import Chronicle, kept_chronicle
from campaigns.story.models import PublicLink

View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class Reader:
    request: HttpRequest
    campaign: Campaign
    member: Member | None
    # The story's first page, which the others lie under.
    root: str

    @cached_property
    def past(self) -> Chronicle:
        return kept_chronicle(self.campaign)

    def pilot_path(self, crew_id: UUID) -> str:
        return f"{self.campaign.path}crews/{crew_id}/" if self.member else f"{self.root}pilots/{crew_id}/"

    def page(self, template: str, **context: Any) -> HttpResponse:
        frame = "campaign.html" if self.member else "story/public.html"
        shared = {"campaign": self.campaign, "member": self.member, "reader": self, "frame": frame, "section": "story"}
        return render(self.request, template, shared | context)


def member_reader(request: HttpRequest, member: Member) -> Reader:
    return Reader(request, member.campaign, member, member.campaign.url("story"))


def for_members(view: View) -> View:
    @campaign_view
    def signed_in(request: CampaignRequest, **kwargs: Any) -> HttpResponse:
        return view(member_reader(request, request.member), **kwargs)

    return signed_in


def for_the_public(view: View) -> View:
    @require_safe
    def linked(request: HttpRequest, token: str, **kwargs: Any) -> HttpResponse:
        link = get_object_or_404(PublicLink.objects.select_related("campaign"), token=token)
        response = view(Reader(request, link.campaign, None, link.path), **kwargs)
        response["X-Robots-Tag"] = "noindex, nofollow"
        response["Referrer-Policy"] = "no-referrer"
        add_never_cache_headers(response)
        return response

    return linked
