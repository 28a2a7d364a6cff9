from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse

from campaigns.core.form_pages import form_page
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign
from campaigns.core.pages import CampaignRequest, campaign_view, commanded_force
from campaigns.roster import company
from campaigns.roster.forms.shared import design_field
from campaigns.roster.views.lookup import commanded_unit


class FirstUnitForm(ActionForm):
    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        design_field(self, campaign)


@campaign_view
def buy(request: CampaignRequest, force_id: UUID) -> HttpResponse:
    force = commanded_force(request, force_id)
    form = partial(FirstUnitForm, campaign=request.campaign)
    intro = "A company's first units need no availability roll. Keep something back for repairs."
    return form_page(
        request,
        company.buy_first_unit,
        form,
        {"force": force},
        title="Buy a unit",
        intro=intro,
        submit="Buy",
        back=force,
        force=force,
    )


@campaign_view
def give_back(request: CampaignRequest, unit_id: UUID) -> HttpResponse:
    unit = commanded_unit(request, unit_id)
    return form_page(
        request,
        company.return_first_unit,
        fixed={"unit": unit},
        title=f"Return {unit}?",
        submit="Return it",
        back=unit.force,
        force=unit.force,
    )
