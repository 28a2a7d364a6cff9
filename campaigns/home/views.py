from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.core import selectors
from campaigns.core.access import commands
from campaigns.core.form_pages import call_from, refuse
from campaigns.core.models import Campaign, Force, Member
from campaigns.core.pages import CampaignRequest, campaign_view, done, find, page, repeated
from campaigns.core.rule_sets import OPTIONAL
from campaigns.core.views.forms import CampaignForm
from campaigns.home.founding import start_campaign
from campaigns.home.situation import Situation
from campaigns.home.sparklines import warchest_sparks
from campaigns.roster.models import Crew, Unit
from campaigns.roster.selectors import roster_of
from campaigns.tracks.authoring import shipped_pack
from campaigns.tracks.position import positions
from campaigns.tracks.todos import state_of, steps_for
from rules.refusal import Refusal


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "home/welcome.html")
    memberships = (
        Member.objects.filter(user=request.user, present=True).select_related("campaign").order_by("-created_at")
    )
    every = list(memberships.prefetch_related("notices"))
    archived = [member for member in every if member.campaign.archived_at]
    live = [member for member in every if member not in archived]
    return render(request, "home/campaigns.html", {"memberships": live, "archived": archived})


class NewCampaignForm(CampaignForm):
    economy = forms.ChoiceField(
        label="Kind",
        choices=[
            ("chaos", "Chaos Campaign: tracks, in Warchest and Support Points"),
            ("fortune", "Mercenary league: contracts between the players, in C-bills"),
        ],
        initial="chaos",
        required=False,
        widget=forms.RadioSelect(attrs={"layout": "rows"}),
    )
    shown_when = {"shipped_tracks": ("economy", "chaos", "")}

    def __init__(self, data: object) -> None:
        super().__init__(data)
        pack = shipped_pack()
        self.fields["shipped_tracks"] = forms.BooleanField(
            label=f"Start with the tracks of {pack['name']}",
            help_text=pack["description"],
            required=False,
            initial=True,
        )
        self.order_fields(["name", "year", "economy", "shipped_tracks"])

    def campaign(self) -> Campaign:
        """Not yet saved."""
        given = self.cleaned_data
        chosen = [name for name in OPTIONAL if name in given["rule_sets"]]
        return Campaign(name=given["name"], year=given["year"], economy=given["economy"] or "chaos", rule_sets=chosen)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_campaign(request: HttpRequest) -> HttpResponse:
    if response := repeated(request):
        return response
    form = NewCampaignForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            call = call_from(request, form.campaign(), priced=False)
            return done(request, start_campaign(call, shipped_tracks=form.cleaned_data.get("shipped_tracks", False)))
        except Refusal as refusal:
            refuse(form, refusal)
    return render(request, "home/new_campaign.html", {"form": form}, status=400 if form.errors else 200)


@campaign_view
def home(request: CampaignRequest) -> HttpResponse:
    campaign, member = request.campaign, request.member
    now = Situation(campaign)
    standing, own, sparks = now.positions, now.seats_of(member), warchest_sparks(campaign)
    cards = [
        {
            "force": position.force,
            "roster": position.roster,
            "state": state_of(position, now.requests),
            "players": [seat.member for seat in now.seats if seat.force_id == position.force.pk and seat.member.plays],
            "spark": sparks.get(position.force.pk),
        }
        for position in sorted(standing, key=lambda p: (p.force.stage == Force.Stage.DISBANDED, p.force.pk not in own))
    ]
    return page(
        request,
        "home/home.html",
        cards=cards,
        steps=[] if campaign.archived_at else now.steps(member),
        queue=[] if campaign.archived_at else now.queue(member),
        trackless=member.is_gm and not campaign.fortune and bool(standing) and not standing[0].tracks,
        entries=selectors.latest_entries(campaign.pk),
        section="home",
    )


@campaign_view
def force(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    campaign, member, found = request.campaign, request.member, find(request, Force, force_id)
    if found.building:
        return redirect(found.url("build"))
    roster = roster_of(campaign.rules, found)
    (position,) = positions(campaign, [roster])
    spenders = selectors.spending_by_player(found)
    seat = next((spender.seat for spender in spenders if spender.seat.member_id == member.pk), None)
    requests = selectors.requests_of(campaign.pk, found.pk, "")
    may = commands(member, found) if seat is None else member.plays and found.active
    return page(
        request,
        "home/force.html",
        force=found,
        roster=roster,
        steps=steps_for(position, member, seat, requests, [])[:2] if seat and may else [],
        spenders=spenders,
        stores=found.gear.filter(unit=None),
        commands=may,
        section="force",
    )


@campaign_view
def former(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    found = find(request, Force, force_id)
    units = found.units.exclude(status=Unit.Status.ACTIVE)
    crews = found.crews.exclude(status=Crew.Status.ACTIVE)
    return page(request, "home/former.html", force=found, units=units, crews=crews, section="force")
