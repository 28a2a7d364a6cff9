from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import chain
from typing import Any

from django import forms

from campaigns.catalogue.selectors import design_named
from campaigns.core.fields import LineField, ProseField, RowField, RowsField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign, Force
from campaigns.tracks.models import TERMS, Track
from rules import factions
from rules.chaos import packs
from rules.chaos.extras import SIDES, ExtraUnit, weight_classes
from rules.chaos.packs import LARGEST_PERCENT, LARGEST_SUM, LISTS, MOST_ROWS
from rules.names import choices, upper_first
from rules.refusal import Refusal
from rules.units import Kind, Rating, describe, weight_class
from rules.working import signed


class OptionsForm(ActionForm):
    options = forms.TypedMultipleChoiceField(
        label="Options",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple(attrs={"layout": "rows"}),
        help_text="Each changes the battle, and its bonus is paid, or charged, win or lose.",
    )

    def __init__(self, data: Any, track: Track, *, refit: bool = False) -> None:
        super().__init__(data)
        forced = track.forced_option if refit else None
        offered = [
            (place, f"{option['name']}, {signed(option['bonus'])} WP. {option['text']}")
            for place, option in enumerate(track.options)
            if place != forced
        ]
        self.set_choices("options", offered)
        if not offered:
            self.drop("options")


class OpenTrackForm(ActionForm):
    track = RowField(label="Track")

    def __init__(self, data: Any, tracks: list[Track]) -> None:
        super().__init__(data)
        self.offer("track", tracks, blank="Choose…")


def faction_field(label: str, *, blank: str = "None", **kwargs: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", blank), *factions.choices()], required=False, **kwargs)


def _half() -> forms.Select:
    return forms.Select(attrs={"class": "half"})


def _sorts_of_unit() -> list[tuple[str, str]]:
    sorts = ((kind, weight) for kind in Kind for weight in weight_classes(kind) or [""])
    named = ((f"{kind}:{weight}", describe(kind, weight)) for kind, weight in sorts)
    return [("", "Choose…"), *((value, upper_first(name)) for value, name in named)]


Cells = list[forms.BoundField]
# The fields in a row of each list. An extra unit's side always has a value, so it does not mark a row as used.
COLUMNS = {
    **{group: ("name", figure, "text") for group, figure in LISTS.items()},
    "extra_units": ("sort", "count", "design", "side"),
}
PLACEMENT = ("opening", "hidden", "only_for", "follows", "leads_to")
SETTING = ("setup", "special_rules", "place", "realm")
SIDES_FIELDS = (
    *("share_percent", "opposing_percent", "opposing_faction", "opposing_quality", "opposing_rating"),
    *("allied_percent", "allied_faction"),
)


@dataclass(frozen=True)
class Fold:
    """A part of the editor that a simple track leaves closed: single fields, or the rows of a list."""

    title: str
    fields: Sequence[forms.BoundField] = ()
    rows: Sequence[Cells] = ()
    spare: Sequence[Cells] = ()
    hint: str = ""

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in chain(self.fields, *self.rows, *self.spare))


def _row_fields(group: str, number: int) -> tuple[forms.Field, ...]:
    if group == "extra_units":
        return (
            forms.ChoiceField(label="Kind", choices=_sorts_of_unit(), required=False),
            WholeField(label="How many", min_value=1, max_value=packs.MOST_EXTRAS, required=False),
            LineField(label="Or a design", max_length=160, required=False),
            forms.ChoiceField(label="Side", choices=choices(SIDES), required=False),
        )
    row, least = f"{group.removesuffix('s')} {number}", -LARGEST_SUM if group == "options" else 0
    return (
        LineField(label=upper_first(row), required=False),
        WholeField(label=f"{LISTS[group].title()}, in WP", min_value=least, max_value=LARGEST_SUM, required=False),
        LineField(label=f"What {row} asks", max_length=packs.LONGEST_LINE, required=False),
    )


@cache
def _list_fields() -> dict[str, forms.Field]:
    """Those of every row in the lists. Nothing changes them, so all forms share them."""
    return {
        f"{group}-{place}-{name}": field
        for place in range(MOST_ROWS)
        for group, names in COLUMNS.items()
        for name, field in zip(names, _row_fields(group, place + 1), strict=True)
    }


class TrackForm(ActionForm):
    name = LineField(label="Name")
    briefing = ProseField(label="Briefing", rows=6)
    setup = ProseField(label="Game setup")
    special_rules = ProseField(label="Special rules")
    cost = WholeField(label="Cost, in WP", max_value=LARGEST_SUM)
    place = LineField(
        label="World", max_length=packs.LONGEST_PLACE, required=False, widget=forms.TextInput(attrs={"class": "half"})
    )
    share_percent = WholeField(
        label="Share of the force, %", min_value=1, max_value=100, initial=100, help_text="Of its total FP."
    )
    opposing_percent = WholeField(
        label="Opposing force, %", max_value=LARGEST_PERCENT, initial=100, help_text="Of the FP deployed."
    )
    allied_percent = WholeField(
        label="Allied force, %", max_value=LARGEST_PERCENT, initial=0, help_text="Of the FP deployed."
    )
    opposing_faction = faction_field("Opposing faction")
    opposing_quality = forms.ChoiceField(
        label="Their quality", choices=choices(packs.QUALITIES), initial="regular", widget=_half()
    )
    opposing_rating = forms.ChoiceField(
        label="Their table column", choices=[("", "Not set"), *choices(Rating)], required=False, widget=_half()
    )
    allied_faction = faction_field("Allied faction", blank="Not set", widget=_half())
    realm = faction_field("Realm", help_text="After this track, that faction's tables count as local on the market.")
    opening = forms.BooleanField(label="A new force may start here", required=False)
    hidden = forms.BooleanField(label="Hide it from players until a force reaches it", required=False)
    only_for = RowField(label="Offered to", required=False)
    follows = RowsField(label="Comes after", required=False)
    leads_to = RowsField(label="Next tracks", required=False)

    def __init__(
        self,
        data: Any,
        tracks: list[Track],
        track: Track | None = None,
        *,
        campaign: Campaign | None = None,
        forces: Sequence[Force] = (),
        like: Track | None = None,
    ) -> None:
        """`like` is a track to start a new one from."""
        model = track or like
        initial = self._initial(tracks, model) if model else {"opening": not tracks}
        super().__init__(data, initial=initial | ({"name": f"{like.name[:73]}, again"} if like else {}))
        self.campaign, self.unused = campaign, set() if forces else {"only_for"}
        self.offer("only_for", forces, blank="Every force", label="Only {}".format)
        for name in ("follows", "leads_to"):
            offered = [other for other in tracks if other != track or name == "leads_to"]
            self.offer(name, offered)
            self.fields[name].widget.attrs["layout"] = "grid"
            if not offered:
                self.unused.add(name)
        self.fields.update(_list_fields())

    @staticmethod
    def _initial(tracks: list[Track], track: Track) -> dict[str, Any]:
        initial = track.terms() | {"opening": track.opening, "hidden": track.hidden}
        initial["leads_to"] = [str(other.pk) for other in tracks if str(other.pk) in track.next_ids]
        initial["only_for"] = str(track.only_for_id or "")
        initial["follows"] = [str(other.pk) for other in tracks if str(track.pk) in other.next_ids and other != track]
        for group in COLUMNS:
            for place, row in enumerate(getattr(track, group)):
                sort = {"sort": f"{row['kind']}:{row['weight_class']}"} if "kind" in row else {}
                initial |= {f"{group}-{place}-{name}": value for name, value in (row | sort).items()}
        return initial

    def _row(self, group: str, place: int) -> dict[str, forms.BoundField]:
        return {name: self[f"{group}-{place}-{name}"] for name in COLUMNS[group]}

    def _used(self, group: str) -> list[int]:
        def filled(place: int) -> bool:
            values = (field.value() for name, field in self._row(group, place).items() if name != "side")
            return any(str(value or "").strip() or value == 0 for value in values)

        return [place for place in range(MOST_ROWS) if filled(place)]

    def _clean_extra(self, row: str) -> None:
        """A design that is named alone must be in the catalogue, which then gives its kind."""
        data = self.cleaned_data
        if data.get(f"{row}-sort") != "" or f"{row}-design" in self.errors:
            return
        if not data[f"{row}-design"] or not self.campaign:
            self.add_error(f"{row}-sort", "Choose a kind, or name a design.")
            return
        try:
            design = design_named(self.campaign, data[f"{row}-design"])
        except Refusal as refusal:
            self.add_error(f"{row}-design", f"{refusal.message} To keep this name, choose its kind too.")
        else:
            data[f"{row}-design"] = design.name
            data[f"{row}-sort"] = f"{design.kind}:{weight_class(design.kind, Fraction(design.tons)) or ''}"

    def clean(self) -> dict[str, Any]:
        for group, figure in LISTS.items():
            for place in self._used(group):
                for name in ("name", figure):
                    field = f"{group}-{place}-{name}"
                    if field not in self.errors and self.cleaned_data[field] in (None, ""):
                        self.add_error(field, f"The {name} is missing.")
        if not self._used("objectives"):
            self.add_error("objectives-0-name", "A track needs one objective at least.")
        for place in self._used("extra_units"):
            self._clean_extra(f"extra_units-{place}")
        return self.cleaned_data

    def _rows(self, group: str, least: int) -> tuple[list[Cells], list[Cells]]:
        """The rows to show, and the spare ones."""
        rows = [list(self._row(group, place).values()) for place in range(MOST_ROWS)]
        shown = max(max(self._used(group), default=0) + 1, least)
        return rows[:shown], rows[shown:]

    def main_rows(self) -> list[Cells]:
        """All that a simple track needs: its name and cost, and each objective's name and reward."""
        return [[self["name"], self["cost"]], *(row[:2] for row in self._rows("objectives", 2)[0])]

    def folds(self) -> list[Fold]:
        def fields(*names: str) -> Cells:
            return [self[name] for name in names if name not in self.unused]

        objectives, spare = self._rows("objectives", 2)
        options_hint = "A bonus is paid win or lose. A negative one is a charge."
        extras_hint = "They come on top of a side's FP. If the catalogue lacks a design, its kind stands in."
        return [
            Fold("More objectives", (), spare[:1], spare[1:]),
            Fold("Briefing and setup", [*fields("briefing"), *(row[2] for row in objectives), *fields(*SETTING)]),
            Fold("Sides and sizes", fields(*SIDES_FIELDS)),
            Fold("Options", (), *self._rows("options", 2), hint=options_hint),
            Fold("Extra units", (), *self._rows("extra_units", 1), hint=extras_hint),
            Fold("Before and after", fields(*PLACEMENT[1:])),
        ]

    def terms(self) -> dict[str, Any]:
        """Those that are fit to use, so that a half-filled form has a preview too."""
        data = self.cleaned_data
        terms = {name: data[name] for name in TERMS if name in data}
        for group in COLUMNS:
            rows = (self._row(group, place) for place in self._used(group))
            whole = (row for row in rows if all(field.name in data for field in row.values()))
            terms[group] = [{name: data[field.name] for name, field in row.items()} for row in whole]
        terms["extra_units"] = [
            ExtraUnit(row["side"] or SIDES[0], row["count"] or 1, row["design"], *row["sort"].split(":")).stored()
            for row in terms["extra_units"]
        ]
        return terms

    def arguments(self) -> dict[str, Any]:
        return {"terms": self.terms(), **{name: self.cleaned_data[name] for name in PLACEMENT}}
