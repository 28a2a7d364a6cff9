from typing import Any

from django import forms

from campaigns.core.fields import LineField, RowField, RowsField, WholeField
from campaigns.core.forms import ActionForm, DiceForm
from campaigns.core.models import Campaign, Force
from campaigns.market.models import Search
from campaigns.market.purchases import MOST_TROOPERS
from campaigns.roster.forms.shared import WishForm, add_bonus, design_field, radio, weight_field
from campaigns.roster.models import Unit
from campaigns.roster.selectors import Roster
from rules.chaos.crews import TITLES
from rules.names import choices, name_of
from rules.units import TROOPS, WEIGHED, Kind, Motive, RulesLevel


def _add_own_dice(form: ActionForm, campaign: Campaign) -> None:
    if campaign.typed_dice:
        form.fields["own_dice"] = forms.BooleanField(label="I will roll real dice, once it is approved", required=False)


def _name_field(label: str) -> LineField:
    return LineField(label=label, required=False, help_text="Left empty, one is made up.")


class UnitSearchForm(WishForm):
    kind = radio("Kind", choices(Kind), initial=Kind.MECH)
    weight_class = weight_field()
    shown_when = {"kind": ("how", "random"), "weight_class": ("kind", *WEIGHED)}

    def __init__(self, data: Any, campaign: Campaign, force: Force) -> None:
        super().__init__(data)
        self.add_wish(campaign, force)
        _add_own_dice(self, campaign)
        self.order_fields(["how", "design"])

    def arguments(self) -> dict[str, Any]:
        return {name: value for name, value in super().arguments().items() if name != "faces"}


class EquipmentSearchForm(ActionForm):
    sought = radio("Look for", Search.Sought.choices[1:], initial=Search.Sought.ITEM)
    name = LineField(label="Its name")
    rules_level = radio(
        "Rules level", choices((RulesLevel.ADVANCED, RulesLevel.EXPERIMENTAL)), initial=RulesLevel.ADVANCED
    )
    shown_when = {"rules_level": ("sought", Search.Sought.INFANTRY_GEAR, Search.Sought.FIELD_GUN)}

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        _add_own_dice(self, campaign)


class OwnDiceForm(DiceForm):
    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data, initial={"dice": "typed"})
        self.add_dice(campaign)


class BuyUnitForm(DiceForm):
    def __init__(self, data: Any, campaign: Campaign, search: Search) -> None:
        super().__init__(data)
        if search.kind in TROOPS:
            self.fields["crew_name"] = _name_field("Name")
            add_bonus(self, campaign)


class PlatoonGearForm(ActionForm):
    platoon = RowField(label="For the platoon")
    cbills_each = WholeField(label="Its price in C-bills", min_value=1, max_value=10**9)

    def __init__(self, data: Any, search: Search) -> None:
        super().__init__(data)
        platoons = Unit.objects.filter(
            force=search.force_id, kind=Kind.INFANTRY, status=Unit.Status.ACTIVE, provisional=False
        )
        self.offer(
            "platoon", platoons.select_related("crew"), blank="Choose…", label=lambda unit: f"{unit.crew}, {unit}"
        )
        if search.sought != Search.Sought.FIELD_GUN:
            self.drop("cbills_each")


class HireCrewForm(DiceForm):
    post = forms.ChoiceField(label="Hire")
    crew_name = _name_field("Name")

    def __init__(self, data: Any, campaign: Campaign, roster: Roster, wanted: str = "") -> None:
        self.empty = {str(unit.pk): unit for unit in roster.units if not unit.crew_id}
        super().__init__(data, initial={"post": wanted} if wanted in self.empty else {})
        posts = [(pk, f"{TITLES[Kind(unit.kind)]} for {unit}") for pk, unit in self.empty.items()]
        self.set_choices("post", [*posts, *((kind, f"{TITLES[kind]}, as a spare") for kind in WEIGHED)])
        add_bonus(self, campaign)

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        post = arguments.pop("post")
        return {**arguments, **({"unit": self.empty[post]} if post in self.empty else {"kind": post})}


class HireInfantryForm(DiceForm):
    how = radio("Hire", [("plain", "Troopers, by number"), ("listed", "A design from the catalogue")], initial="plain")
    motive = radio("Motive type", [], initial=Motive.FOOT)
    troopers = WholeField(label="Troopers", min_value=1, max_value=MOST_TROOPERS, initial=28)
    shown_when = {"motive": ("how", "plain"), "troopers": ("how", "plain"), "design": ("how", "listed")}

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        each = campaign.rules.table("price.standard_infantry")
        self.set_choices(
            "motive",
            (
                (motive, f"{name_of(motive)}, {campaign.rules.economy.format_price(each[motive].value)} each")
                for motive in Motive
            ),
        )
        design_field(self, campaign, kind=Kind.INFANTRY)
        self.fields["crew_name"] = _name_field("Name of the platoon")
        add_bonus(self, campaign)

    def arguments(self) -> dict[str, Any]:
        return {name: value for name, value in super().arguments().items() if name != "how"}


class SellForm(ActionForm):
    units = RowsField(label="Units", required=False)

    def __init__(self, data: Any, roster: Roster, ticked: list[str]) -> None:
        super().__init__(data, initial={"units": ticked})
        self.offer("units", roster.units)

    def ticked(self) -> set[str]:
        return set(self["units"].value() or ())
