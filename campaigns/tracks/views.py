"""A force's way through the tracks."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from campaigns.core.access import commands
from campaigns.core.form_pages import form_page
from campaigns.core.forms import RequiredReasonForm
from campaigns.core.models import Force
from campaigns.core.pages import CampaignRequest, campaign_view, commanded_force, find, page, require_gm
from campaigns.core.selectors import waiting_requests
from campaigns.roster.selectors import roster_of
from campaigns.tracks import authoring, buying, generating, hard_times
from campaigns.tracks.forms import OpenTrackForm, OptionsForm
from campaigns.tracks.models import Track
from campaigns.tracks.position import positions
from campaigns.tracks.sight import Sight, find_track
from rules.chaos.tracks import refit_share


def _from_tracks(force: Force) -> dict[str, Any]:
    return {"back": force.url("force_tracks"), "back_label": "Tracks", "force": force, "section": "tracks"}


@campaign_view
def force_tracks(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = find(request, Force, force_id)
    if force.building:
        return redirect(force.url("build"))
    if not request.campaign.rules.economy.has_tracks:
        return redirect(force.path)
    (position,) = positions(request.campaign, [roster_of(request.campaign.rules, force)])
    may_act = commands(request.member, force)
    return page(
        request,
        "tracks/force_tracks.html",
        force=force,
        position=position,
        refit_share=refit_share(request.campaign.rules),
        offers=[(track, position.can_pay(track)) for track in position.next_tracks],
        played=[purchase for purchase in reversed(position.purchases) if not purchase.open],
        waiting=waiting_requests(request.campaign).filter(force=force, kind__startswith="track."),
        commands=may_act,
        may_generate=may_act and not position.next_tracks and generating.may_generate(request.member, request.campaign),
        section="tracks",
    )


@campaign_view
def buy(request: CampaignRequest, force_id: UUID, track_id: UUID) -> HttpResponse:
    force, track = commanded_force(request, force_id), find_track(request, track_id)
    affordable = track.cost <= roster_of(request.campaign.rules, force).funds
    return form_page(
        request,
        buying.buy_track,
        partial(OptionsForm, track=track),
        {"force": force, "track": track},
        template="tracks/buy.html",
        track=track,
        onward=Sight.of(request.member).onward(track, force),
        title=track.name,
        submit=f"Buy for {track.cost:,} WP" if affordable else "Take it on debt",
        wide=True,
        **_from_tracks(force),
    )


@campaign_view
def refit(request: CampaignRequest, force_id: UUID, skipped_id: UUID, track_id: UUID) -> HttpResponse:
    force, skipped = commanded_force(request, force_id), find_track(request, skipped_id)
    track, sight = find(request, Track, track_id), Sight.of(request.member)
    if not sight.sees(track):
        # The rule lets a force choose its refit track, so one that must refit may read those that it could take.
        (position,) = positions(request.campaign, [roster_of(request.campaign.rules, force)])
        if not position.may_refit or (skipped, track) not in position.refit_routes():
            raise Http404
    share = refit_share(request.campaign.rules)
    return form_page(
        request,
        buying.take_refit_track,
        partial(OptionsForm, track=track, refit=True),
        {"force": force, "skipped": skipped, "track": track},
        template="tracks/buy.html",
        track=track,
        onward=sight.onward(track, force),
        forced=None if track.forced_option is None else track.options[track.forced_option],
        title=track.name,
        intro=f"A refit track is free. Its objectives pay {share}, and its richest option applies unpaid.",
        submit="Refit and take it",
        wide=True,
        **_from_tracks(force),
    )


@campaign_view
def open_track(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    require_gm(request)
    force = commanded_force(request, force_id)
    return form_page(
        request,
        authoring.open_track,
        partial(OpenTrackForm, tracks=list(Track.objects.filter(campaign=request.campaign))),
        {"force": force},
        title=f"Open a track to {force}",
        intro="It joins the force's next tracks, wherever it stands in the campaign.",
        submit="Open the track",
        quiet=True,
        **_from_tracks(force),
    )


@campaign_view
def generate_next(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = commanded_force(request, force_id)
    return form_page(
        request,
        generating.generate_next_tracks,
        fixed={"force": force},
        priced=False,
        title=f"Generate next tracks for {force}",
        submit="Generate them",
        **_from_tracks(force),
    )


@campaign_view
def halt(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    require_gm(request)
    force = commanded_force(request, force_id)
    return form_page(
        request,
        hard_times.halt_sale,
        RequiredReasonForm,
        {"force": force},
        title="Halt the forced sale",
        intro="The force keeps what it has. Its debt carries on.",
        submit="Halt the sale",
        quiet=True,
        **_from_tracks(force),
    )


@campaign_view
def stand_down(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = commanded_force(request, force_id)
    return form_page(
        request,
        hard_times.stand_down,
        fixed={"force": force},
        title="Stand down for one track",
        submit="Stand down",
        **_from_tracks(force),
    )


@campaign_view
def disband(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = commanded_force(request, force_id)
    return form_page(
        request,
        hard_times.disband,
        fixed={"force": force},
        title=f"Disband {force}?",
        submit="Disband",
        back=force,
        danger=True,
    )
