"""The editor and the generator, each beside a preview of what it would make."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.crypto import salted_hmac

from campaigns.core.models import Force
from campaigns.core.pages import (
    Attempt,
    CampaignRequest,
    answer,
    attempt,
    call_from,
    campaign_view,
    find,
    is_preview,
    page,
    require_gm,
)
from campaigns.roster.selectors import rosters
from campaigns.tracks import authoring, generating
from campaigns.tracks.chart import charts, packed_nodes
from campaigns.tracks.desk_forms import SEEDS, GeneratorForm
from campaigns.tracks.forms import TrackForm
from campaigns.tracks.models import Track
from rules.chaos.packs import Packed
from rules.generator.figures import means_of, outlay, rewards_total
from rules.units import Formation
from rules.working import Worked, nearest

MOST_OUTLOOKS = 6


def _all(request: CampaignRequest) -> list[Track]:
    return list(Track.objects.filter(campaign=request.campaign).defer("briefing", "setup", "special_rules"))


def pack_preview(tracks: Sequence[Packed]) -> dict[str, Any]:
    """What `tracks/_pack.html` needs."""
    return {
        "drafts": [Track(**track.terms) for track in tracks],
        "charts": charts(packed_nodes(tracks)) if len(tracks) > 1 else [],
    }


def with_values(request: CampaignRequest, **values: str) -> None:
    """Carry on as if the form had sent these too."""
    sent = request.POST.copy()
    for name, value in values.items():
        sent[name] = value
    request.POST = sent  # type: ignore[assignment]


def _answer(request: CampaignRequest, result: Attempt, template: str, preview: str, **context: Any) -> HttpResponse:
    context |= {"preview": preview, "section": "all_tracks"}
    if request.htmx and is_preview(request):
        return page(request, "tracks/_preview.html", form=result.form, outcome=result.outcome, **context)
    return answer(request, result, template, **context)


@dataclass(frozen=True)
class Outlook:
    outlay: Worked
    usual: int
    # The percentage of the rewards that pays for the outlay.
    needed: int | None


def _outlooks(request: CampaignRequest, forces: list[Force], track: Track) -> list[Outlook]:
    rules = request.campaign.rules
    means = {
        roster.force.name: means_of(rules, (unit.spec for unit in roster.units), Formation(roster.force.formation))
        for roster in rosters(rules, forces[:MOST_OUTLOOKS])
    } or {name: generating.lance_means(rules, name) for name in generating.NEW_LANCES}
    found = []
    for name, each in means.items():
        spent = outlay(each, track.cost, track.share_percent).titled(name)
        needed = nearest(100 * spent.value / track.rewards) if track.rewards else None
        found.append(Outlook(spent, rewards_total(rules, each, track.cost, track.share_percent).whole, needed))
    return found


@campaign_view
def write(request: CampaignRequest, track_id: UUID | None = None, *, copy: bool = False) -> HttpResponse:
    require_gm(request)
    found = find(request, Track, track_id) if track_id else None
    edited, forces = None if copy else found, list(Force.objects.filter(campaign=request.campaign))
    make_form = partial(
        TrackForm,
        tracks=_all(request),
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
    return _answer(
        request,
        result,
        "tracks/write.html",
        "tracks/_written.html",
        track=draft,
        outlooks=[] if result.entry or "cost" not in terms else _outlooks(request, fighting, draft),
        title=f"Edit {found}" if edited else "Write a track",
        intro="Forces that have already bought it keep the terms that they bought." if edited else "",
        submit="Save the track",
        back=found,
    )


@campaign_view
def generate(request: CampaignRequest) -> HttpResponse:
    require_gm(request)
    campaign, tracks = request.campaign, _all(request)
    if "shuffle" in request.POST:
        with_values(request, seed=str(secrets.randbelow(SEEDS)), preview="1")
    make_form = partial(
        GeneratorForm,
        tracks=tracks,
        forces=list(Force.objects.filter(campaign=campaign, stage=Force.Stage.ACTIVE)),
        first=request.GET.get("force"),
        # The same on every visit, so that a page which redraws itself keeps the tracks that it showed.
        seed=int(salted_hmac("tracks", f"{campaign.pk} {len(tracks)}").hexdigest(), 16) % SEEDS,
        harsh="harsh" if campaign.rules["generator.switch.harsh_rewards"] else "usual",
    )
    result = attempt(request, generating.generate_tracks, make_form, {})
    if result.warning and result.outcome:
        result.warning = "Nothing is added yet. The preview now shows what these choices give: check it, and add it."
        result.outcome = generating.generate_tracks.preview(call_from(request, campaign), **result.form.arguments())
    return _answer(
        request,
        result,
        "tracks/generate.html",
        "tracks/_generated.html",
        title="Generate tracks",
        intro="Shuffle until you like what you see. Every track can be edited afterward.",
        submit="Add to the campaign",
        **pack_preview(result.outcome.answer["packed"] if result.outcome else ()),
    )
