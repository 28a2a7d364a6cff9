"""A force's way through the tracks."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from campaigns.core.access import commands
from campaigns.core.commands import Visit, command
from campaigns.core.forms import RequiredReasonForm
from campaigns.core.models import Force
from campaigns.core.pages import CampaignRequest, campaign_view, commanded_force, find, page, require_gm
from campaigns.core.redraws import about_one_force
from campaigns.core.selectors import waiting_requests
from campaigns.core.tasks import Task
from campaigns.roster.selectors import roster_of
from campaigns.roster.summaries import summary_of
from campaigns.tracks import authoring, buying, generating, hard_times
from campaigns.tracks.forms import OpenTrackForm, OptionsForm
from campaigns.tracks.joint.selectors import joinable_by
from campaigns.tracks.models import Track
from campaigns.tracks.position import positions, progress_of
from campaigns.tracks.sight import Sight, find_track
from rules.chaos.tracks import refit_share


def _from_tracks(force: Force) -> dict[str, Any]:
    return {"back": force.url("force_tracks"), "back_label": "Tracks", "force": force, "section": "tracks"}


@campaign_view
@about_one_force
def force_tracks(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = find(request, Force, force_id)
    if force.building:
        return redirect(force.url("build"))
    if not request.campaign.rules.economy.has_tracks:
        return redirect(force.path)
    position = progress_of(request.campaign, summary_of(request.campaign, force))
    may_act = commands(request.member, force)
    return page(
        request,
        "tracks/force_tracks.html",
        force=force,
        position=position,
        refit_share=refit_share(request.campaign.rules),
        offers=[(track, position.can_pay(track)) for track in position.next_tracks],
        played=[purchase for purchase in reversed(position.purchases) if not purchase.open],
        joinable=[] if position.current else joinable_by(request.campaign, force),
        waiting=waiting_requests(request.campaign).select_related(None).filter(force=force, kind__startswith="track."),
        commands=may_act,
        may_generate=may_act and not position.next_tracks and generating.may_generate(request.member, request.campaign),
        section="tracks",
    )


@command("forces/<uuid:force_id>/tracks/<uuid:track_id>/", "buy_track", "Buy a track", "Tracks", OptionsForm)
def buy(visit: Visit, force_id: UUID, track_id: UUID) -> Task:
    force, track = commanded_force(visit, force_id), find_track(visit, track_id)
    affordable = track.cost <= summary_of(visit.campaign, force).funds
    return Task(
        buying.buy_track,
        partial(OptionsForm, track=track),
        {"force": force, "track": track},
        template="tracks/buy.html",
        track=track,
        onward=Sight.of(visit.member).onward(track, force),
        title=track.name,
        submit=f"Buy for {track.cost:,} WP" if affordable else "Take it on debt",
        wide=True,
        **_from_tracks(force),
    )


@command(
    "forces/<uuid:force_id>/tracks/<uuid:skipped_id>/refit/<uuid:track_id>/",
    "refit_track",
    "Take a refit track",
    "Tracks",
    OptionsForm,
)
def refit(visit: Visit, force_id: UUID, skipped_id: UUID, track_id: UUID) -> Task:
    force, skipped = commanded_force(visit, force_id), find_track(visit, skipped_id)
    track, sight = find(visit, Track, track_id), Sight.of(visit.member)
    if not sight.sees(track):
        # The rule lets a force choose its refit track, so one that must refit may read those that it could take.
        (position,) = positions(visit.campaign, [roster_of(visit.campaign.rules, force)])
        if not position.may_refit or (skipped, track) not in position.refit_routes():
            raise Http404
    share, place = refit_share(visit.campaign.rules), track.forced_option
    forced, remarks = (None, "") if place is None else track.scenario.options_explained[place]
    return Task(
        buying.take_refit_track,
        partial(OptionsForm, track=track, refit=True),
        {"force": force, "skipped": skipped, "track": track},
        template="tracks/buy.html",
        track=track,
        onward=sight.onward(track, force),
        forced=forced,
        forced_remarks=remarks,
        title=track.name,
        intro=f"A refit track is free. Its objectives pay {share}, and its richest option applies unpaid.",
        submit="Refit and take it",
        wide=True,
        **_from_tracks(force),
    )


@command("forces/<uuid:force_id>/tracks/open/", "open_track", "Open a track to a force", "Tracks", OpenTrackForm)
def open_track(visit: Visit, force_id: UUID) -> Task:
    require_gm(visit)
    force = commanded_force(visit, force_id)
    return Task(
        authoring.open_track,
        partial(OpenTrackForm, tracks=list(Track.objects.filter(campaign=visit.campaign))),
        {"force": force},
        title=f"Open a track to {force}",
        intro="It joins the force's next tracks, wherever it stands in the campaign.",
        submit="Open the track",
        quiet=True,
        **_from_tracks(force),
    )


@command("forces/<uuid:force_id>/tracks/generate/", "generate_next_tracks", "Generate a force's next tracks", "Tracks")
def generate_next(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    return Task(
        generating.generate_next_tracks,
        fixed={"force": force},
        priced=False,
        title=f"Generate next tracks for {force}",
        submit="Generate them",
        **_from_tracks(force),
    )


@command("forces/<uuid:force_id>/halt-sale/", "halt_sale", "Halt a forced sale", "Forces", RequiredReasonForm)
def halt(visit: Visit, force_id: UUID) -> Task:
    require_gm(visit)
    force = commanded_force(visit, force_id)
    return Task(
        hard_times.halt_sale,
        RequiredReasonForm,
        {"force": force},
        title="Halt the forced sale",
        intro="The force keeps what it has. Its debt carries on.",
        submit="Halt the sale",
        quiet=True,
        **_from_tracks(force),
    )


@command("forces/<uuid:force_id>/stand-down/", "stand_down", "Stand down, and let a track pass", "Tracks")
def stand_down(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    return Task(
        hard_times.stand_down,
        fixed={"force": force},
        title="Stand down for one track",
        submit="Stand down",
        **_from_tracks(force),
    )


@command("forces/<uuid:force_id>/disband/", "disband", "Disband a force", "Forces")
def disband(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    return Task(
        hard_times.disband,
        fixed={"force": force},
        title=f"Disband {force}?",
        submit="Disband",
        section="force",
        back=force,
        danger=True,
    )
