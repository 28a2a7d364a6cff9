from functools import partial
from typing import Any
from uuid import UUID

from campaigns.core.commands import Visit, command
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign
from campaigns.core.pages import commanded_force
from campaigns.core.tasks import Task
from campaigns.roster import company
from campaigns.roster.forms.shared import design_field
from campaigns.roster.views.lookup import commanded_unit


class FirstUnitForm(ActionForm):
    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        design_field(self, campaign)


@command("forces/<uuid:force_id>/build/buy/", "first_unit", "Buy a new company's unit", "Forces", FirstUnitForm)
def buy(visit: Visit, force_id: UUID) -> Task:
    force = commanded_force(visit, force_id)
    form = partial(FirstUnitForm, campaign=visit.campaign)
    intro = "A company's first units need no availability roll. Keep something back for repairs."
    return Task(
        company.buy_first_unit,
        form,
        {"force": force},
        title="Buy a unit",
        intro=intro,
        submit="Buy",
        back=force,
        force=force,
    )


@command("units/<uuid:unit_id>/return/", "return_unit", "Return a new company's unit", "Forces")
def give_back(visit: Visit, unit_id: UUID) -> Task:
    unit = commanded_unit(visit, unit_id)
    return Task(
        company.return_first_unit,
        fixed={"unit": unit},
        title=f"Return {unit}?",
        submit="Return it",
        back=unit.force,
        force=unit.force,
    )
