"""The GM's track generator, and the preview that it shares with the editor and the import."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from django.http import QueryDict
from django.utils.crypto import salted_hmac

from campaigns.core.commands import Visit, command
from campaigns.core.models import Campaign, Force
from campaigns.core.pages import require_gm
from campaigns.core.rows import Read
from campaigns.core.tasks import Attempt, Submission, Task
from campaigns.tracks import generating
from campaigns.tracks.desk_forms import SEEDS, GeneratorForm
from campaigns.tracks.maps import maps, packed_nodes
from campaigns.tracks.models import LONG_TERMS, Purchase, Track
from campaigns.tracks.sight import routes_taken
from rules.chaos.packs import Packed

# For a form that stands beside a live preview of its tracks.
BESIDE_A_PREVIEW: dict[str, Any] = {"preview_template": "tracks/_preview.html", "section": "all_tracks"}


def listed_tracks(campaign: Campaign) -> list[Track]:
    return list(Track.objects.filter(campaign=campaign).defer(*LONG_TERMS))


def pack_preview(tracks: Sequence[Packed]) -> dict[str, Any]:
    """What `tracks/_pack.html` needs."""
    return {
        "drafts": [Track(**track.terms) for track in tracks],
        "maps": maps(packed_nodes(tracks)) if len(tracks) > 1 else [],
    }


def with_values(submission: Submission, **values: str) -> Submission:
    """A preview of the form, as if it had sent these too."""
    data = QueryDict(mutable=True) if submission.data is None else submission.data.copy()
    for name, value in values.items():
        data[name] = value
    return replace(submission, data=data, commits=False)


class PackTask(Task):
    """It makes tracks, which its attempt shows as `drafts`."""

    def about(self, result: Attempt) -> dict[str, Any]:
        return {"tracks": [track.terms() for track in result.context["drafts"]]}


class GeneratorTask(PackTask):
    def attempt(self, submission: Submission) -> Attempt:
        if submission.data and "shuffle" in submission.data:
            submission = with_values(submission, seed=str(secrets.randbelow(SEEDS)))
            if submission.in_place:
                self.template = BESIDE_A_PREVIEW["preview_template"]
        result = super().attempt(submission)
        if result.warning and result.outcome:
            result.warning = (
                "Nothing is added yet. The preview now shows what these choices give: check it, and add it."
            )
            result.outcome = generating.generate_tracks.preview(submission.call, **result.form.arguments())
        result.context |= pack_preview(result.outcome.answer["packed"] if result.outcome else ())
        return result


@command("tracks/generate/", "track_generate", "Generate tracks", "Tracks", GeneratorForm)
def generate(visit: Visit) -> Task:
    require_gm(visit)
    campaign, tracks = visit.campaign, listed_tracks(visit.campaign)
    make_form = partial(
        GeneratorForm,
        tracks=tracks,
        forces=list(Force.objects.filter(campaign=campaign, stage=Force.Stage.ACTIVE)),
        first=visit.query.get("force"),
        # The same on every visit, so that a page which redraws itself keeps the tracks that it showed.
        seed=int(salted_hmac("tracks", f"{campaign.pk} {len(tracks)}").hexdigest(), 16) % SEEDS,
        harsh="harsh" if campaign.rules["generator.switch.harsh_rewards"] else "usual",
    )
    return GeneratorTask(
        generating.generate_tracks,
        make_form,
        template="tracks/generate.html",
        read=[Read(Purchase, {}, list(routes_taken(campaign.pk)))],
        preview="tracks/_generated.html",
        title="Generate tracks",
        intro="Shuffle until you like what you see. Every track can be edited afterward.",
        **BESIDE_A_PREVIEW,
    )
