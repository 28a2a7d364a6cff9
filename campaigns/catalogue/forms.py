from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import QuerySet

from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import LONGEST_SEARCH, known_to, matching, sort_lookups
from campaigns.core.fields import LineField, TonsField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign
from campaigns.formats import limits
from campaigns.formats.cells import printable
from campaigns.formats.filing import Place
from campaigns.formats.implied import POINT
from campaigns.formats.listed import Listed
from rules import factions
from rules.names import choices, name_of
from rules.units import SHIPS, TROOPS, WEIGHED, Kind, Motive, Rating, RulesLevel, TechBase, WeightClass


def _any(label: str, keys: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", "Any"), *choices(keys)], required=False)


def _half(label: str, keys: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices(keys), widget=forms.Select(attrs={"class": "half"}))


def year_field(label: str, *, required: bool = False, **kwargs: Any) -> WholeField:
    wrong = f"Enter a year from 1 to {limits.YEAR}."
    messages = {"min_value": wrong, "max_value": wrong}
    return WholeField(
        label=label, min_value=1, max_value=limits.YEAR, required=required, error_messages=messages, **kwargs
    )


class SortForm(ActionForm):
    kind = _any("Kind", Kind)
    weight_class = _any("Weight class", WeightClass)


class SearchForm(SortForm):
    search = forms.Field(
        label="Name",
        required=False,
        widget=forms.SearchInput(attrs={"placeholder": "Such as Atlas or Timber Wolf", "autocomplete": "off"}),
    )
    rules_level = _any("Rules level", RulesLevel)
    tech_base = _any("Tech base", TechBase)
    year_from = year_field("Year, from")
    year_to = year_field("Year, to")
    bv_from = WholeField(label="BV, from", max_value=limits.BV, required=False)
    bv_to = WholeField(label="BV, to", max_value=limits.BV, required=False)

    LOOKUPS = {
        "rules_level": "rules_level",
        "tech_base": "tech_base",
        "year_from": "year__gte",
        "year_to": "year__lte",
        "bv_from": "bv__gte",
        "bv_to": "bv__lte",
    }

    def results(self, campaign: Campaign) -> QuerySet[Design]:
        """With the designs that the campaign may not use. A filter that holds an error is left out."""
        self.is_valid()
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        filters = sort_lookups(given.get("kind", ""), given.get("weight_class", ""))
        filters |= {lookup: given[name] for name, lookup in self.LOOKUPS.items() if name in given}
        return matching(known_to(campaign).filter(**filters), given.get("search", ""))

    def faulty_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.errors]

    def filter_groups(self) -> list[list[forms.BoundField]]:
        """The lists to choose from, and then the ranges."""
        sorts = (forms.ChoiceField, WholeField)
        return [[field for field in self if isinstance(field.field, sort)] for sort in sorts]

    def filtering(self) -> bool:
        return any(field.value() for group in self.filter_groups() for field in group)


class TableForm(ActionForm):
    faction = forms.ChoiceField(label="Faction", choices=factions.choices())
    rating = forms.ChoiceField(label="Rating", choices=choices(Rating))
    kind = forms.ChoiceField(label="Kind", choices=choices(Kind))
    weight_class = _any("Weight class", WeightClass)

    shown_when = {"weight_class": ("kind", *WEIGHED)}


class PlaceForm(ActionForm):
    """Where a table is filed."""

    BLANKS = {"faction": "None: not in use", "rating": "Any", "kind": "Any", "weight_class": "Any"}
    LISTS = {
        "faction": ("Faction", factions.choices()),
        "rating": ("Rating", choices(Rating)),
        "kind": ("Kind", choices(Kind)),
        "weight_class": ("Weight class", choices(WeightClass)),
    }

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        for name, (label, keys) in self.LISTS.items():
            self.fields[name] = forms.ChoiceField(
                label=label,
                choices=[("", self.BLANKS[name]), *keys],
                required=False,
                widget=forms.Select(attrs={"class": "half"}),
            )

    @classmethod
    def place_in(cls, values: dict[str, Any]) -> Place:
        return Place(*(values.get(name, "") for name in cls.LISTS))

    def arguments(self) -> dict[str, Any]:
        return {"place": self.place_in(self.cleaned_data)}


class TableSearchForm(ActionForm):
    search = forms.Field(label="Title", required=False, widget=forms.SearchInput(attrs={"autocomplete": "off"}))
    faction = forms.ChoiceField(
        label="Faction", choices=[("", "Any"), ("none", "None: not in use"), *factions.choices()], required=False
    )
    kind = _any("Kind", Kind)

    def narrow(self, tables: QuerySet[Any]) -> QuerySet[Any]:
        self.is_valid()
        given = self.cleaned_data
        for word in printable(given.get("search") or "")[:LONGEST_SEARCH].split()[:10]:
            tables = tables.filter(title__icontains=word)
        if faction := given.get("faction"):
            tables = tables.filter(filed_faction="" if faction == "none" else faction)
        return tables.filter(filed_kind=given["kind"]) if given.get("kind") else tables


class FiguresForm(ActionForm):
    """Asks for what the design lacks."""

    bv = WholeField(label="Battle Value", min_value=1, max_value=limits.BV, required=False)
    cost = WholeField(label="Cost in C-bills", min_value=1, required=False)

    def __init__(self, data: Any = None, *, design: Design) -> None:
        super().__init__(data)
        self.drop(*(name for name in ("bv", "cost") if getattr(design, name) is not None))


class DesignForm(ActionForm):
    kind = forms.ChoiceField(label="Kind", choices=choices(Kind))
    chassis = LineField(label="Name", max_length=80, help_text="The chassis, such as Marauder.")
    model = LineField(label="Model", max_length=60, required=False, help_text="Such as MAD-3R, if it has one.")
    tech_base = _half("Tech base", TechBase)
    rules_level = _half("Rules level", RulesLevel)
    tons = TonsField(label="Tons", min_value=Decimal("0.001"), max_value=limits.TONS, help_text="Of the whole unit.")
    troopers = WholeField(label="Strength", min_value=1, max_value=100, help_text="Troopers, suits or ProtoMechs.")
    motive = _half("Motive type", Motive)
    omni = forms.BooleanField(label="It is an Omni", required=False)
    bv = WholeField(label="Battle Value", min_value=1, max_value=limits.BV, required=False, help_text="Optional.")
    cost = WholeField(label="Cost in C-bills", min_value=1, required=False, help_text="Optional.")
    walk = WholeField(label="Walk or thrust", max_value=limits.MOVEMENT, required=False, help_text="Optional.")
    jump = WholeField(label="Jump", max_value=limits.MOVEMENT, required=False, help_text="Optional.")
    year = year_field("Year introduced", help_text="Optional.")

    shown_when = {
        "tons": ("kind", *WEIGHED, Kind.PROTOMECH, *SHIPS),
        "troopers": ("kind", *TROOPS, Kind.PROTOMECH),
        "motive": ("kind", Kind.INFANTRY),
        "omni": ("kind", *WEIGHED),
        "jump": ("kind", Kind.MECH, Kind.VEHICLE, *TROOPS, Kind.PROTOMECH),
    }
    MOST_TONS = {**limits.TONS_OF, Kind.PROTOMECH: POINT * limits.TONS_OF[Kind.PROTOMECH]}
    MOST_TROOPERS = {Kind.BATTLE_ARMOR: 6, Kind.PROTOMECH: POINT}

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        kind = data.get("kind", "")
        for name, most in (("tons", self.MOST_TONS.get(kind)), ("troopers", self.MOST_TROOPERS.get(kind))):
            if most and data.get(name, 0) > most:
                self.add_error(name, f"Enter {most:,} or less for this kind ({name_of(kind)}).")
        return data

    def arguments(self) -> dict[str, Any]:
        data = {"tons": Decimal(0), **self.cleaned_data}
        keys = {"kind": Kind, "tech_base": TechBase, "rules_level": RulesLevel, "motive": Motive}
        data.update({name: enum(data[name]) for name, enum in keys.items() if name in data})
        return {"unit": Listed(**data)}
