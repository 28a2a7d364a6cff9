"""Pages for the printer. Paper gets passed around, so only the GM's copy of a briefing shows a hidden force."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string

from campaigns.battles.engagement import terms_of
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.results import scores_of
from campaigns.battles.selectors import deployments_to
from campaigns.battles.size import size_of
from campaigns.battles.views import find_battle
from campaigns.core.models import Force
from campaigns.core.pages import CampaignRequest, campaign_view, find, page
from campaigns.core.versions import version
from campaigns.opposition.selectors import commander_of, foes, units_seen
from campaigns.printing.tables import listed_units
from campaigns.roster.lances.selectors import Group, grouped
from campaigns.roster.models import Gear, Unit
from campaigns.roster.selectors import Roster, rosters
from campaigns.roster.summaries import summary_of
from campaigns.tracks.models import Purchase
from campaigns.tracks.sight import Sight, find_track
from rules.chaos.rating import force_points
from rules.chaos.tracks import fp_limit
from rules.ruleset import Ruleset

BLANK_UNITS = 12
BLANK_GOALS = 3
BLANK_FOES = 6


@dataclass
class PrintedRoster:
    """It is read only if the page has no copy of it that is up to date."""

    rules: Ruleset
    force: Force

    @cached_property
    def roster(self) -> Roster:
        return rosters(self.rules, [self.force], owners=False, sheets=False)[0]

    @cached_property
    def units(self) -> list[Unit]:
        return listed_units(self.roster)

    def groups(self) -> list[Group]:
        return grouped(self.force.lances.all(), self.units)

    @cached_property
    def points(self) -> dict[Unit, Fraction]:
        return {unit: force_points(self.rules, [unit.spec]).value for unit in self.units}


@campaign_view
def roster(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force, rules = find(request, Force, force_id), request.campaign.rules
    return page(
        request,
        "printing/roster.html",
        force=force,
        printed=PrintedRoster(rules, force),
        version=version(request.campaign, force),
        stores=Gear.objects.filter(force=force, unit=None),
        economy=rules.economy,
        back=force,
        section="force",
    )


@campaign_view
def track_briefing(request: CampaignRequest, track_id: UUID) -> HttpResponse:
    track = find_track(request, track_id)
    veiled = track.hidden and not Sight.of(request.member).is_public(track)
    return page(request, "printing/briefing.html", track=track, veiled=veiled, back=track, section="all_tracks")


def _briefing(request: CampaignRequest, battle: Battle, purchase: Purchase, *, gm_copy: bool) -> dict[str, Any]:
    track, limit = purchase.as_bought, None
    viewer = request.member if gm_copy else None
    if battle.status == Battle.Status.DEPLOYING:
        limit = fp_limit(summary_of(request.campaign, purchase.force).totals.fp, track.scenario.share_percent)
    return {
        "battle": battle,
        "purchase": purchase,
        "track": track,
        "size": [limit] if limit else size_of(request.campaign.rules, battle, viewer),
        "deployments": deployments_to([battle]).select_related("unit__force"),
        "others": units_seen(battle, viewer).defer("build", "marks", "origin"),
        "gm_copy": gm_copy,
    }


def briefings_of(request: CampaignRequest, battle: Battle, *, gm_copy: bool = False) -> list[dict[str, Any]]:
    """What `printing/briefing.html` shows of a battle. Only a track has any: one for each force that fights it."""
    purchases = Purchase.objects.filter(battle=battle).select_related("force")
    return [_briefing(request, battle, purchase, gm_copy=gm_copy) for purchase in purchases]


def framed(request: CampaignRequest, template: str, context: dict[str, Any]) -> str:
    """One of the papers of `printing/bundle.html`."""
    shared = {"campaign": request.campaign, "member": request.member, "frame": "printing/_frame.html"}
    return render_to_string(template, shared | context)


@campaign_view
def battle_briefing(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    battle = find_battle(request, battle_id)
    gm_copy = request.GET.get("copy") == "gm" and (request.member.is_gm or commander_of(battle) == request.member)
    if not (briefings := briefings_of(request, battle, gm_copy=gm_copy)):
        return redirect(battle.path)
    if len(briefings) == 1:
        return page(request, "printing/briefing.html", back=battle, section="battles", **briefings[0])
    papers = [framed(request, "printing/briefing.html", each) for each in briefings]
    return page(
        request, "printing/bundle.html", title=f"Briefings for {battle}", back=battle, section="battles", papers=papers
    )


def report_form_of(battle: Battle) -> dict[str, Any]:
    """What `printing/report.html` shows of an open battle."""
    terms, deployed = terms_of(battle), list(deployments_to([battle]))
    # Two forces share the blank rows, so that the form stays on one page.
    blanks = (None,) * (BLANK_UNITS // len(battle.sides))
    sides: list[tuple[Force, Sequence[Deployment | None]]] = [
        (force, [each for each in deployed if each.unit.force_id == force.pk] or blanks)
        for force in (battle.force, battle.opponent)
        if force
    ]
    enemies = () if battle.opponent_id else foes(battle) or (None,) * BLANK_FOES
    return {
        "battle": battle,
        "scores": scores_of(battle, terms),
        "extras": terms.extras,
        "sides": sides,
        "foes": enemies,
    }


@campaign_view
def battle_form(request: CampaignRequest, battle_id: UUID) -> HttpResponse:
    battle = find_battle(request, battle_id)
    if battle.status not in Battle.OPEN:
        return redirect(battle.path)
    return page(request, "printing/report.html", back=battle, section="battles", **report_form_of(battle))


@campaign_view
def blank_form(request: CampaignRequest) -> HttpResponse:
    return page(
        request,
        "printing/report.html",
        scores=[None] * BLANK_GOALS,
        sides=[(None, [None] * BLANK_UNITS)],
        foes=[None] * BLANK_FOES,
        back=request.campaign,
        section="battles",
    )
