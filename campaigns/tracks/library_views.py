"""All of a campaign's tracks, and the GM's editor."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse

from campaigns.core.pages import CampaignRequest, campaign_view, find, form_page, page, require_gm
from campaigns.tracks import authoring
from campaigns.tracks.forms import TrackForm
from campaigns.tracks.models import Track
from campaigns.tracks.position import following


def _all(request: CampaignRequest) -> list[Track]:
    return list(Track.objects.filter(campaign=request.campaign).defer("briefing", "setup", "special_rules"))


@campaign_view
def tracks(request: CampaignRequest) -> HttpResponse:
    found = {str(track.pk): track for track in _all(request)}
    rows = [(track, [found[pk] for pk in track.next_ids if pk in found]) for track in found.values()]
    pack = authoring.shipped_pack()
    has_pack = any(track.name == listed["name"] for track in found.values() for listed in pack["track"])
    return page(request, "tracks/tracks.html", rows=rows, pack=None if has_pack else pack, section="all_tracks")


@campaign_view
def track(request: CampaignRequest, track_id: UUID) -> HttpResponse:
    found = find(request, Track, track_id)
    return page(request, "tracks/track.html", track=found, following=following(found), section="all_tracks")


@campaign_view
def write(request: CampaignRequest, track_id: UUID | None = None) -> HttpResponse:
    require_gm(request)
    found = find(request, Track, track_id) if track_id else None
    return form_page(
        request,
        authoring.write_track,
        partial(TrackForm, tracks=_all(request), track=found),
        {"track": found},
        template="tracks/write.html",
        title=f"Edit {found}" if found else "Write a track",
        intro="Forces that have already bought it keep the terms that they bought."
        if found
        else "As a guide, let the objectives sum to twice the cost plus twice the likely repairs: about 1,500 WP for "
        "a lance on a 300 WP track.",
        submit="Save the track",
        back=found or f"{request.campaign.path}tracks/",
        back_label="All tracks",
        section="all_tracks",
        quiet=True,
    )


@campaign_view
def remove(request: CampaignRequest, track_id: UUID) -> HttpResponse:
    require_gm(request)
    found = find(request, Track, track_id)
    return form_page(
        request,
        authoring.remove_track,
        fixed={"track": found},
        title=f"Remove {found}?",
        submit="Remove",
        back=found,
        danger=True,
        quiet=True,
    )


@campaign_view
def add_pack(request: CampaignRequest) -> HttpResponse:
    require_gm(request)
    pack = authoring.shipped_pack()
    return form_page(
        request,
        authoring.add_shipped_campaign,
        title=f"Add {pack['name']}",
        intro=pack["description"],
        submit="Add the tracks",
        quiet=True,
    )
