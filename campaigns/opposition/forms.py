from typing import Any

from django import forms

from campaigns.catalogue.fields import DesignField
from campaigns.core.fields import WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign
from campaigns.opposition.actions import WORST_SKILL
from campaigns.opposition.fight import QUALITIES, Recipe
from campaigns.opposition.models import Muster, NpcUnit
from rules import factions
from rules.chaos.opposition import WEIGHTS
from rules.names import choices
from rules.units import Rating

MIX_NAMES = [
    ("combined", "Combined arms"),
    ("mechs", "'Mechs only"),
    ("mechs_and_armor", "'Mechs and battle armor"),
    ("conventional", "Vehicles and infantry"),
]


def _radio(label: str, options: Any, **more: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=options, widget=forms.RadioSelect, **more)


class GenerateForm(ActionForm):
    reveal = forms.BooleanField(
        label="Reveal them at once", required=False, help_text="Otherwise only GMs see them, until one reveals them."
    )

    def __init__(self, data: Any, *, gm: bool) -> None:
        super().__init__(data)
        if not gm:
            self.drop("reveal")


class RecipeForm(ActionForm):
    faction = forms.ChoiceField(label="Faction", choices=factions.choices())
    rating = _radio("Equipment rating", choices(Rating), help_text="The column of the faction's tables. A is the best.")
    quality = _radio("Quality of the crews", choices(QUALITIES))
    mix = _radio("Mix", MIX_NAMES)
    weight = _radio("Weight", choices(WEIGHTS))

    def __init__(self, data: Any, muster: Muster) -> None:
        super().__init__(data, initial={name: getattr(muster, name) for name in self.base_fields})

    def arguments(self) -> dict[str, Any]:
        return {"recipe": Recipe(**self.cleaned_data)}


class PinForm(ActionForm):
    pinned = forms.BooleanField(label="Keep it when the force is rerolled or fitted", required=False)


class UnitForm(ActionForm):
    """For a new unit, or with `unit` for the one that takes its place."""

    side = _radio("Side", Muster.Side.choices, initial=Muster.Side.OPPOSING)
    design = DesignField(barred_too=True)
    gunnery = WholeField(label="Gunnery", max_value=WORST_SKILL, initial=4)
    piloting = WholeField(label="Piloting", max_value=WORST_SKILL, initial=5)
    extra = forms.BooleanField(label="An extra unit: it does not count toward this side's FP", required=False)

    def __init__(self, data: Any, campaign: Campaign, unit: NpcUnit | None = None, side: str = "") -> None:
        initial: dict[str, Any] = {"side": side} if side in Muster.Side.values else {}
        if unit:
            piloting = 5 if unit.piloting is None else unit.piloting
            initial = {"design": unit.name, "gunnery": unit.gunnery, "piloting": piloting, "extra": unit.extra}
        super().__init__(data, initial=initial)
        design = self.fields["design"]
        assert isinstance(design, DesignField)
        design.bind(campaign)
        if unit:
            self.drop("side")
