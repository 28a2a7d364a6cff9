"""All of a campaign's tracks, and the GM's editor."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse

from campaigns.core.commands import Visit, command
from campaigns.core.models import Force
from campaigns.core.pages import CampaignRequest, campaign_view, find, page, require_gm
from campaigns.core.rows import Read
from campaigns.core.tasks import Attempt, Submission, Task
from campaigns.tracks import authoring, revising
from campaigns.tracks.desk_forms import SeveralForm
from campaigns.tracks.desk_views import BESIDE_A_PREVIEW
from campaigns.tracks.editor import TrackForm
from campaigns.tracks.editor_layout import Layout
from campaigns.tracks.maps import maps
from campaigns.tracks.models import Purchase, SpecialRule, Track
from campaigns.tracks.outlook import outlooks
from campaigns.tracks.progress import State, stops
from campaigns.tracks.sight import Sight, find_track, routes_taken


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


class EditorTask(Task):
    """Its preview shows the track as far as it is written, and what it is worth to each force."""

    def __init__(self, visit: Visit, *, track: Track | None = None, like: Track | None = None) -> None:
        self.campaign, self.start = visit.campaign, track or like
        self.forces = list(Force.objects.filter(campaign=self.campaign))
        tracks = list(Track.objects.filter(campaign=self.campaign))
        rules = list(SpecialRule.objects.filter(campaign=self.campaign))
        known: dict[str, Any] = {"tracks": tracks, "rules": [rule.shared for rule in rules], "forces": self.forces}
        read = [Read(Track, {}, tracks), Read(SpecialRule, {}, rules), Read(Force, {}, self.forces)]
        # A blank form has no preview.
        if self.start or visit.posted:
            read.append(Read(Purchase, {}, list(routes_taken(self.campaign.pk))))
        super().__init__(
            authoring.write_track,
            partial(TrackForm, track=track, like=like, campaign=self.campaign, **known),
            {"track": track},
            template="tracks/write.html",
            edits=track is not None,
            read=read,
            preview="tracks/_written.html",
            title=f"Edit {track}" if track else "Write a track",
            intro="Forces that have already bought it keep the terms that they bought." if track else "",
            back=self.start,
            **BESIDE_A_PREVIEW,
        )

    def attempt(self, submission: Submission) -> Attempt:
        result = super().attempt(submission)
        assert isinstance(result.form, TrackForm)
        terms = result.form.terms() if result.form.is_bound else self.start.terms() if self.start else {}
        result.context["track"] = draft = Track(**{"cost": 0, **terms})
        result.context["layout"] = Layout(result.form)
        if "cost" in terms and not result.entry:
            fighting = [force for force in self.forces if force.active]
            result.context["outlooks"] = outlooks(self.campaign, fighting, draft)
        return result


@command("tracks/new/", "track_new", "Write a track", "Tracks", TrackForm)
def write(visit: Visit) -> Task:
    require_gm(visit)
    return EditorTask(visit)


@command("tracks/<uuid:track_id>/edit/", "track_edit", "Edit a track", "Tracks", TrackForm)
def edit(visit: Visit, track_id: UUID) -> Task:
    require_gm(visit)
    return EditorTask(visit, track=find(visit, Track, track_id))


@command("tracks/<uuid:track_id>/copy/", "track_copy", "Copy a track", "Tracks", TrackForm)
def copy(visit: Visit, track_id: UUID) -> Task:
    require_gm(visit)
    return EditorTask(visit, like=find(visit, Track, track_id))


@command("tracks/several/", "tracks_change", "Change several tracks", "Tracks", SeveralForm)
def change_several(visit: Visit) -> Task:
    require_gm(visit)
    forces = list(Force.objects.filter(campaign=visit.campaign, stage=Force.Stage.ACTIVE))
    return Task(
        revising.change_tracks,
        partial(SeveralForm, tracks=list(Track.objects.filter(campaign=visit.campaign)), forces=forces),
        template="tracks/several.html",
        title="Change several tracks",
        submit="Change them",
        back=visit.campaign.url("tracks"),
        back_label="All tracks",
        section="all_tracks",
    )


@command("tracks/<uuid:track_id>/remove/", "track_remove", "Remove a track", "Tracks")
def remove(visit: Visit, track_id: UUID) -> Task:
    require_gm(visit)
    found = find(visit, Track, track_id)
    return Task(
        authoring.remove_track,
        fixed={"track": found},
        title=f"Remove {found}?",
        submit="Remove",
        section="all_tracks",
        back=found,
        danger=True,
    )


@command("tracks/shipped/", "track_pack", "Add the shipped tracks", "Tracks")
def add_pack(visit: Visit) -> Task:
    require_gm(visit)
    pack = authoring.shipped_pack()
    return Task(
        authoring.add_shipped_campaign,
        title=f"Add {pack['name']}",
        intro=pack["description"],
        submit="Add the tracks",
        quiet=True,
    )
