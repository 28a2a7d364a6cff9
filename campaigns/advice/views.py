"""Advice only reads, so its forms are sent by GET and anyone in the campaign may ask."""

from collections.abc import Mapping
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.advice.repairs import afford
from campaigns.advice.risks import risks
from campaigns.core.access import commands
from campaigns.core.fields import RowField, WholeField
from campaigns.core.models import Campaign, Force
from campaigns.core.pages import CampaignRequest, campaign_view, find, page
from campaigns.core.rights import require_between_battles
from campaigns.roster.selectors import rosters
from campaigns.roster.summaries import summary_of
from campaigns.tracks.position import Progress, progress_of
from rules.refusal import Refusal
from rules.working import Worked


class KeepForm(forms.Form):
    track = RowField(label="Keep enough for this track", required=False)
    more = WholeField(required=False)
    quick = forms.BooleanField(label="Only work that is ready for the next battle", required=False)

    def __init__(self, query: Mapping[str, str], campaign: Campaign, position: Progress) -> None:
        tracks = position.next_tracks if "tracks" in campaign.playing and not position.current else []
        # The dearest that it can pay for, which keeps the most choices open.
        usual = max(filter(position.can_pay, tracks), key=lambda track: track.cost, default=None)
        super().__init__({"track": str(usual.pk) if usual else "", **dict(query.items())}, label_suffix="")
        self.fields["more"].label = f"{'Extra to keep' if tracks else 'Keep'}, in {campaign.owed_in}"
        field = self.fields["track"]
        assert isinstance(field, RowField)
        field.offer(tracks, blank="No track", label=lambda track: f"{track}, {track.cost:,} WP")
        if not tracks:
            del self.fields["track"]

    @property
    def keep(self) -> Worked:
        track, keep = self.cleaned_data.get("track"), Worked("To keep")
        return (keep.plus(f"for {track}", track.cost) if track else keep).plus("spare", self.cleaned_data["more"] or 0)


def _bar_to_repairs(campaign: Campaign, force: Force) -> str:
    try:
        require_between_battles(force)
    except Refusal as refusal:
        return refusal.message
    return f"{force} owes {force.debt:,} {campaign.owed_in}, and must repay that before any repair." * bool(force.debt)


@campaign_view
def repairs(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = find(request, Force, force_id)
    (roster,) = rosters(request.campaign.rules, [force], owners=False, sheets=False)
    position = progress_of(request.campaign, roster)
    form, bar = KeepForm(request.GET, request.campaign, position), _bar_to_repairs(request.campaign, force)
    plan = afford(roster, form.keep, quick=form.cleaned_data["quick"]) if form.is_valid() and not bar else None
    return page(
        request,
        "advice/afford.html",
        force=force,
        roster=roster,
        form=form,
        bar=bar,
        plan=plan,
        short=plan and plan.left < form.keep.whole,
        commands=commands(request.member, force),
        section="repairs",
    )


@campaign_view
def debt(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    position = progress_of(request.campaign, summary_of(request.campaign, find(request, Force, force_id)))
    if "tracks" not in request.campaign.playing and not position.current:
        return redirect(position.force.path)
    return page(
        request,
        "advice/risks.html",
        force=position.force,
        risks=risks(request.GET, position) if position.force.active else [],
        commands=commands(request.member, position.force),
        section="tracks",
    )
