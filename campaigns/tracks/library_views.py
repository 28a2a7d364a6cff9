"""All of a campaign's tracks, and the GM's editor."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse

from campaigns.core.form_pages import attempt, form_page
from campaigns.core.models import Force
from campaigns.core.pages import CampaignRequest, campaign_view, find, page, require_gm
from campaigns.tracks import authoring, revising
from campaigns.tracks.desk_forms import SeveralForm
from campaigns.tracks.desk_views import desk_answer, listed_tracks
from campaigns.tracks.forms import TrackForm
from campaigns.tracks.maps import maps
from campaigns.tracks.models import Track
from campaigns.tracks.outlook import outlooks
from campaigns.tracks.progress import State, stops
from campaigns.tracks.sight import Sight, find_track


@campaign_view
def tracks(request: CampaignRequest) -> HttpResponse:
    member, pack = request.member, authoring.shipped_pack()
    forces = list(Force.objects.filter(campaign=request.campaign).exclude(stage=Force.Stage.BUILDING))
    wanted = request.GET.get("force", str(getattr(member, "own_force_id", "")))
    whose = next((force for force in forces if str(force.pk) == wanted), None)
    as_player = member.is_gm and request.GET.get("view") == "players"
    sight = Sight.of(member, as_player=as_player)
    shown = stops(sight, forces, whose)
    has_pack = {track.name for track in sight.tracks} & {listed["name"] for listed in pack["track"]}
    return page(
        request,
        "tracks/tracks.html",
        stops=sorted(shown, key=lambda stop: [*State].index(stop.state)),
        maps=maps([stop.node for stop in shown]),
        forces=forces,
        whose=whose,
        as_player=as_player,
        any_hidden=any(not sight.is_public(track) for track in sight.tracks),
        pack=None if has_pack else pack,
        section="all_tracks",
    )


@campaign_view
def track(request: CampaignRequest, track_id: UUID) -> HttpResponse:
    found, sight = find_track(request, track_id), Sight.of(request.member)
    return page(
        request,
        "tracks/track.html",
        track=found,
        onward=sight.onward(found),
        veiled=not sight.is_public(found),
        section="all_tracks",
    )


@campaign_view
def write(request: CampaignRequest, track_id: UUID | None = None, *, copy: bool = False) -> HttpResponse:
    require_gm(request)
    found = find(request, Track, track_id) if track_id else None
    edited, forces = None if copy else found, list(Force.objects.filter(campaign=request.campaign))
    make_form = partial(
        TrackForm,
        tracks=listed_tracks(request),
        track=edited,
        like=found if copy else None,
        campaign=request.campaign,
        forces=forces,
    )
    result = attempt(request, authoring.write_track, make_form, {"track": edited})
    assert isinstance(result.form, TrackForm)
    terms = result.form.terms() if result.form.is_bound else found.terms() if found else {}
    draft = Track(**{"cost": 0, **terms})
    fighting = [force for force in forces if force.active]
    return desk_answer(
        request,
        result,
        "tracks/write.html",
        "tracks/_written.html",
        track=draft,
        outlooks=[] if result.entry or "cost" not in terms else outlooks(request.campaign.rules, fighting, draft),
        title=f"Edit {found}" if edited else "Write a track",
        intro="Forces that have already bought it keep the terms that they bought." if edited else "",
        back=found,
    )


@campaign_view
def change_several(request: CampaignRequest) -> HttpResponse:
    require_gm(request)
    forces = list(Force.objects.filter(campaign=request.campaign, stage=Force.Stage.ACTIVE))
    return form_page(
        request,
        revising.change_tracks,
        partial(SeveralForm, tracks=list(Track.objects.filter(campaign=request.campaign)), forces=forces),
        template="tracks/several.html",
        title="Change several tracks",
        submit="Change them",
        back=request.campaign.url("tracks"),
        back_label="All tracks",
        section="all_tracks",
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
