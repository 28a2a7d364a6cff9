"""The campaign's shared special rules."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse

from campaigns.core.commands import Visit, command
from campaigns.core.fields import LineField, ProseField, RowsField
from campaigns.core.forms import ActionForm
from campaigns.core.pages import CampaignRequest, campaign_view, find, page, require_gm
from campaigns.core.tasks import Task
from campaigns.tracks import shared_rules
from campaigns.tracks.editor import MARKDOWN
from campaigns.tracks.models import SpecialRule, Track
from campaigns.tracks.shared_rules import rules_seen, uses


@campaign_view
def special_rules(request: CampaignRequest) -> HttpResponse:
    seen = rules_seen(request.member)
    own, cases = [rule for rule in seen if rule.row], [rule for rule in seen if not rule.row]
    return page(request, "tracks/special_rules.html", own=own, cases=cases, section="all_tracks")


class RuleForm(ActionForm):
    name = LineField(label="Name")
    text = ProseField(label="What it says", rows=6, required=True, help_text=MARKDOWN)
    tracks = RowsField(label="Tracks that use it", required=False)

    def __init__(self, data: Any, tracks: list[Track], rule: SpecialRule | None = None) -> None:
        using = [str(track.pk) for track in tracks if rule and uses(track, rule.name)]
        super().__init__(data, initial={**rule.shared._asdict(), "tracks": using} if rule else {})
        self.offered, self.rule = tracks, rule
        self.offer("tracks", tracks)
        self.fields["tracks"].widget.attrs["layout"] = "grid"
        if not tracks:
            self.drop("tracks")

    def arguments(self) -> dict[str, Any]:
        """A rule that takes the place of a special case keeps that one's tracks."""
        data = self.cleaned_data
        renamed = not self.rule or self.rule.name.casefold() != data["name"].casefold()
        inherited = [track for track in self.offered if renamed and uses(track, data["name"])]
        return {**data, "tracks": [*data.get("tracks", ()), *inherited]}


def _writing(visit: Visit, rule: SpecialRule | None, title: str, intro: str) -> Task:
    tracks = list(Track.objects.filter(campaign=visit.campaign).only("name", "shared_rules", "campaign"))
    return Task(
        shared_rules.write_rule,
        partial(RuleForm, tracks=tracks, rule=rule),
        {"rule": rule},
        edits=rule is not None,
        title=title,
        intro=intro,
        submit="Save the rule",
        quiet=True,
        back=visit.campaign.url("special_rules"),
        back_label="Special rules",
        section="all_tracks",
    )


@command("special-rules/new/", "special_rule_new", "Write a special rule", "Tracks", RuleForm)
def write(visit: Visit) -> Task:
    require_gm(visit)
    return _writing(visit, None, "Write a special rule", "One that has the name of a special case takes its place.")


@command("special-rules/<uuid:special_rule_id>/edit/", "special_rule_edit", "Edit a special rule", "Tracks", RuleForm)
def edit(visit: Visit, special_rule_id: UUID) -> Task:
    require_gm(visit)
    rule = find(visit, SpecialRule, special_rule_id)
    return _writing(
        visit, rule, f"Edit {rule}", "Every track that uses it changes. One that is already bought does not."
    )


@command("special-rules/<uuid:special_rule_id>/remove/", "special_rule_remove", "Remove a special rule", "Tracks")
def remove(visit: Visit, special_rule_id: UUID) -> Task:
    require_gm(visit)
    rule = find(visit, SpecialRule, special_rule_id)
    return Task(
        shared_rules.remove_rule,
        fixed={"rule": rule},
        title=f"Remove {rule}?",
        submit="Remove",
        back=visit.campaign.url("special_rules"),
        back_label="Special rules",
        section="all_tracks",
        danger=True,
    )
