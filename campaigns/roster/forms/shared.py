"""Fields that the roster's and the market's forms have in common."""

from typing import Any

from django import forms

from campaigns.catalogue.fields import DesignField
from campaigns.core.access import players
from campaigns.core.fields import RowField
from campaigns.core.forms import ActionForm, DiceForm
from campaigns.core.models import Campaign, Force
from campaigns.roster.wishes import Wish
from rules import factions
from rules.chaos.availability import Origin, origin_of
from rules.names import choices, name_of
from rules.ruleset import Ruleset
from rules.units import Rating, WeightClass


def radio(label: str, options: Any, *, rows: bool = False, **kwargs: Any) -> forms.ChoiceField:
    widget = forms.RadioSelect(attrs={"layout": "rows"} if rows else {})
    return forms.ChoiceField(label=label, choices=options, widget=widget, **kwargs)


def checkboxes(label: str, options: Any = (), **kwargs: Any) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple(attrs={"layout": "grid"})
    return forms.MultipleChoiceField(label=label, choices=options, required=False, widget=widget, **kwargs)


def pick_number(label: str, options: Any, **kwargs: Any) -> forms.TypedChoiceField:
    pairs = [option if isinstance(option, tuple) else (option, str(option)) for option in options]
    widget = forms.Select(attrs={"class": "half"})
    return forms.TypedChoiceField(label=label, choices=pairs, coerce=int, empty_value=None, widget=widget, **kwargs)


def weight_field(**kwargs: Any) -> forms.ChoiceField:
    return radio("Weight class", choices(WeightClass), initial=WeightClass.MEDIUM, **kwargs)


def ability_choices(rules: Ruleset) -> list[tuple[str, str]]:
    return sorted(choices(rules.table("cp.ability")))


def design_field(
    form: ActionForm, campaign: Campaign, *, kind: str = "", weight_class: str = "", **kwargs: Any
) -> None:
    form.fields["design"] = field = DesignField(barred_too=True, **kwargs)
    field.bind(campaign, kind=kind, weight_class=weight_class)


def add_owner(form: ActionForm, force: Force, initial: Any, *, label: str = "Belongs to") -> None:
    """Only a shared force asks."""
    if len(people := players(force)) > 1:
        form.fields["owner"] = RowField(label=label, initial=getattr(initial, "pk", initial), required=False)
        form.offer("owner", people)


def add_bonus(form: DiceForm, campaign: Campaign) -> None:
    """For the roll that gives a new crew its skills."""
    rules = campaign.rules
    each, most = int(rules["crew.bonus.sp"]), int(rules["crew.bonus.most"])
    options = [
        (0, "None"),
        *((bonus, f"+{bonus} for {rules.economy.format_price(bonus * each)}") for bonus in range(1, most + 1)),
    ]
    regular, veteran, elite = (rules[f"crew.least.{level}"] for level in ("regular", "veteran", "elite"))
    hint = f"On 2d6: {regular}+ Regular, {veteran}+ Veteran, {elite}+ Elite; otherwise Green."
    form.fields["bonus"] = pick_number("Bonus to the skill roll", options, initial=0, help_text=hint)
    form.fields["bonus"].widget.attrs = {}
    form.add_dice(campaign)


class WishForm(DiceForm):
    """Adds `wish` to the arguments."""

    def add_wish(self, campaign: Campaign, force: Force, *, kind: str = "", weight_class: str = "") -> None:
        """Without `kind`, the form asks for it."""
        how = [("random", "A random design"), ("specific", "A specific design")]
        self.fields["how"] = radio("Look for", how, initial="random")
        design_field(self, campaign, kind=kind, weight_class=weight_class)
        self.known_kind = kind
        notes = {Origin.OWN: "no modifier", Origin.INNER_SPHERE: "foreign", Origin.CLAN: "foreign, Clan"}
        tables = [(origin_of(key, faction=force.faction, realm=force.realm), key) for key in factions.FACTIONS]
        tables.sort(key=lambda table: (table[0] != Origin.OWN, table[1] != force.faction))
        self.fields["table"] = forms.ChoiceField(
            label="Table", choices=[(key, f"{factions.named(key)} ({notes[origin]})") for origin, key in tables]
        )
        self.fields["rating"] = radio(
            "Rating",
            [(rating, name_of(rating)) for rating in Rating],
            initial=Rating.D,
            help_text="A is the best, and the hardest to find. "
            "A specific design has its own, unless your book says otherwise.",
        )
        if campaign.own_tables:
            self.fields["own_book"] = forms.BooleanField(
                label="Use the table in my own book",
                required=False,
                help_text="Otherwise the table is drawn from Warchest's catalogue.",
            )
        self.shown_when = {**self.shown_when, "design": ("how", "specific")}

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        arguments.pop("how", None)
        parts = {name: arguments.pop(name) for name in Wish.__dataclass_fields__ if name in arguments}
        return {"wish": Wish(**{"kind": self.known_kind, **parts}), **arguments}
