"""The reference pages, and their two calculators."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.http import HttpResponse

from campaigns.core.fields import WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.pages import CampaignRequest, campaign_view, page
from campaigns.core.tasks import refuse
from campaigns.squads import charts
from rules.ambush.actions import ACTION_LISTS, CREW_ACTIONS, crew_points
from rules.ambush.movement import STEPS, Mover, movement_cost
from rules.refusal import Refusal
from rules.working import Worked, number


class CountsForm(ActionForm):
    """How many times each thing is done."""

    counted: Mapping[str, str]

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields.update(
            {key: WholeField(label=label, max_value=99, required=False) for key, label in self.counted.items()}
        )

    def head(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.counted]

    def boxes(self) -> list[forms.BoundField]:
        return [self[key] for key in self.counted]

    def counts(self) -> list[tuple[str, int]]:
        return [(key, self.cleaned_data[key] or 0) for key in self.counted]


class MovementForm(CountsForm):
    counted = STEPS
    mover = forms.TypedChoiceField(
        label="Who moves", choices=[(each.value, each.replace("_", " ").capitalize()) for each in Mover], coerce=Mover
    )
    allowance = WholeField(label="Allowance, if any", max_value=999, required=False)
    tracked = forms.BooleanField(label="The vehicle is tracked", required=False)


class CrewForm(CountsForm):
    counted = CREW_ACTIONS
    available = WholeField(label="Crew points it has", min_value=1, max_value=100)


def _worked(form: CountsForm, work: Callable[[dict[str, Any]], Worked]) -> Worked | None:
    if form.is_valid():
        try:
            return work(form.cleaned_data)
        except Refusal as refusal:
            refuse(form, refusal)
    return None


def _left(worked: Worked | None, limit: int | None) -> str:
    if worked is None or limit is None:
        return ""
    spare = limit - worked.value
    return f"{number(spare)} of {limit} left" if spare >= 0 else f"{number(-spare)} more than the {limit} allowed"


@campaign_view
def combat(request: CampaignRequest) -> HttpResponse:
    rules = request.campaign.rules
    shown = [
        *(charts.ranges(rules), charts.terrain(rules), *charts.modifiers(rules)),
        *(charts.piercing(rules), charts.effects(rules), *charts.equipment(rules)),
    ]
    return page(request, "squads/charts.html", charts=shown, section="squads")


@campaign_view
def movement(request: CampaignRequest) -> HttpResponse:
    rules, form = request.campaign.rules, MovementForm(request.GET if "mover" in request.GET else None)
    worked = _worked(form, lambda data: movement_cost(rules, data["mover"], form.counts(), tracked=data["tracked"]))
    return page(
        request,
        "squads/calculator.html",
        tab="movement",
        title="What a move costs",
        intro="Enter how many of each: the hexes entered, the hexsides crossed, and the rest.",
        form=form,
        worked=worked,
        left=_left(worked, form.cleaned_data["allowance"] if worked else None),
        chart=charts.movement(rules),
        section="squads",
    )


@campaign_view
def actions(request: CampaignRequest) -> HttpResponse:
    rules, form = request.campaign.rules, CrewForm(request.GET if "available" in request.GET else None)
    worked = _worked(form, lambda data: crew_points(rules, data["available"], form.counts()))
    return page(
        request,
        "squads/calculator.html",
        tab="actions",
        title="A large vehicle's crew points",
        intro="Enter how many times it does each this round. The charts do not say how many points a crew has.",
        form=form,
        worked=worked,
        left=_left(worked, form.cleaned_data["available"] if worked else None),
        chart=charts.crew(rules),
        lists=ACTION_LISTS,
        section="squads",
    )
