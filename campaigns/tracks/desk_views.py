"""The GM's desk, a form beside a preview of what it would make, and the generator that stands on it."""

import secrets
from collections.abc import Sequence
from functools import partial
from typing import Any

from django.http import HttpResponse
from django.utils.crypto import salted_hmac

from campaigns.core.form_pages import Attempt, answer, attempt, call_from
from campaigns.core.models import Force
from campaigns.core.pages import CampaignRequest, campaign_view, is_preview, page, require_gm
from campaigns.tracks import generating
from campaigns.tracks.desk_forms import SEEDS, GeneratorForm
from campaigns.tracks.maps import maps, packed_nodes
from campaigns.tracks.models import Track
from rules.chaos.packs import Packed


def listed_tracks(request: CampaignRequest) -> list[Track]:
    return list(Track.objects.filter(campaign=request.campaign).defer("briefing", "setup", "special_rules"))


def pack_preview(tracks: Sequence[Packed]) -> dict[str, Any]:
    """What `tracks/_pack.html` needs."""
    return {
        "drafts": [Track(**track.terms) for track in tracks],
        "maps": maps(packed_nodes(tracks)) if len(tracks) > 1 else [],
    }


def with_values(request: CampaignRequest, **values: str) -> None:
    """Carry on as if the form had sent these too."""
    sent = request.POST.copy()
    for name, value in values.items():
        sent[name] = value
    request.POST = sent  # type: ignore[assignment]


def desk_answer(request: CampaignRequest, result: Attempt, template: str, preview: str, **context: Any) -> HttpResponse:
    context |= {"preview": preview, "section": "all_tracks"}
    if request.htmx and is_preview(request):
        return page(request, "tracks/_preview.html", form=result.form, outcome=result.outcome, **context)
    return answer(request, result, template, **context)


@campaign_view
def generate(request: CampaignRequest) -> HttpResponse:
    require_gm(request)
    campaign, tracks = request.campaign, listed_tracks(request)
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
    return desk_answer(
        request,
        result,
        "tracks/generate.html",
        "tracks/_generated.html",
        title="Generate tracks",
        intro="Shuffle until you like what you see. Every track can be edited afterward.",
        **pack_preview(result.outcome.answer["packed"] if result.outcome else ()),
    )
