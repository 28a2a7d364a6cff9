"""The campaigns that someone is in, and starting another."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.core.command_pages import call_from
from campaigns.core.features import provided
from campaigns.core.founding import Furnishing, start_campaign
from campaigns.core.models import Campaign, Member
from campaigns.core.pages import done, repeated
from campaigns.core.rule_sets import OPTIONAL
from campaigns.core.tasks import refuse
from campaigns.core.views.forms import CampaignForm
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

    def __init__(self, data: object) -> None:
        super().__init__(data)
        self.shown_when = {}
        for each in provided(Furnishing):
            self.fields[each.name] = each.field()
            # A caller of the API may leave the kind blank, which is a Chaos Campaign.
            self.shown_when[each.name] = ("economy", *each.economies, *([""] if "chaos" in each.economies else []))
        self.order_fields(["name", "year", "economy", *self.shown_when])

    def options(self) -> dict[str, bool]:
        return {name: self.cleaned_data.get(name, False) for name in self.shown_when}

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
            return done(request, start_campaign(call, **form.options()))
        except Refusal as refusal:
            refuse(form, refusal)
    return render(request, "home/new_campaign.html", {"form": form}, status=400 if form.errors else 200)
