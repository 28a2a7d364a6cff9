"""The form on which a GM writes a track. `editor_layout` folds it."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from fractions import Fraction
from functools import cache
from typing import Any

from django import forms

from campaigns.catalogue.selectors import design_named
from campaigns.core.fields import LineField, ProseField, RowField, RowsField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign, Force
from campaigns.tracks.editor_rows import ROW_LISTS, Row, line, select, whole
from campaigns.tracks.forms import faction_field
from campaigns.tracks.models import TERMS, Track
from rules.chaos import packs
from rules.chaos.objectives import ROLES, Condition
from rules.chaos.packs import LARGEST_PERCENT, LARGEST_SUM, MOST_ROWS
from rules.chaos.roll_tables import ROLLABLE, tables_of, typed_table
from rules.chaos.scenario import SALVAGE
from rules.chaos.special_rules import SharedRule, library
from rules.chaos.track_faults import condition_fault, faults_in, unknown_name
from rules.names import choices
from rules.refusal import Refusal
from rules.units import Rating, weight_class

PLACEMENT = ("opening", "hidden", "only_for", "follows", "leads_to")
MARKDOWN = "Markdown works: **bold**, *italic*, lists and links."


class RollTableField(LineField):
    """Its value is the table's stored bands."""

    def __init__(self, term: str, example: str = "") -> None:
        label, hint = f"{ROLLABLE[term]}, if it is rolled", example and f"On 1D6 or 2D6, such as {example}"
        super().__init__(label=label, max_length=300, required=False, help_text=hint)
        self.term = term

    def clean(self, value: Any) -> list[Row]:
        text = super().clean(value)
        try:
            return [asdict(band) for band in typed_table(self.term, text).bands] if text else []
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


@cache
def _list_fields() -> dict[str, forms.Field]:
    """Those of every row in the lists. Nothing changes them, so all forms share them."""
    return {
        f"{group}-{place}-{name}": field
        for place in range(MOST_ROWS)
        for group, rows in ROW_LISTS.items()
        for name, field in rows.fields(place + 1).items()
    }


@cache
def columns(group: str) -> tuple[str, ...]:
    return tuple(ROW_LISTS[group].fields(1))


class TrackForm(ActionForm):
    name = LineField(label="Name")
    briefing = ProseField(label="Briefing", rows=6, help_text=MARKDOWN)
    setup = ProseField(label="Game setup")
    special_rules = ProseField(label="This track's own special rules")
    shared_rules = forms.MultipleChoiceField(
        label="Shared special rules", required=False, widget=forms.CheckboxSelectMultiple
    )
    new_rule = line("A new shared rule's name", help_text="Other tracks can then use it too.")
    new_rule_text = ProseField(label="What it says", rows=3)
    cost = WholeField(label="Cost, in WP", max_value=LARGEST_SUM)
    place = line("World", packs.LONGEST_PLACE)
    role = select("The force is the", [("", "Not set"), *choices(ROLES)])
    share_percent = WholeField(
        label="Share of the force, %", min_value=1, max_value=100, initial=100, help_text="Of its total FP."
    )
    opposing_percent = WholeField(
        label="Opposing force, %", max_value=LARGEST_PERCENT, initial=100, help_text="Of the FP deployed."
    )
    allied_percent = WholeField(
        label="Allied force, %", max_value=LARGEST_PERCENT, initial=0, help_text="Of the FP deployed."
    )
    opposing_faction = faction_field("Opposing faction", widget=forms.Select(attrs={"class": "half"}))
    opposing_quality = select("Their quality", choices(packs.QUALITIES), initial="regular", required=True)
    opposing_rating = select("Their table column", [("", "Not set"), *choices(Rating)])
    allied_faction = faction_field("Allied faction", blank="Not set", widget=forms.Select(attrs={"class": "half"}))
    allied_quality = select("The allies' quality", [("", "Not set"), *choices(packs.QUALITIES)], half=False)
    rolled_opposing_percent = RollTableField("opposing_percent", "1-2: 75, 3-5: 100, 6: 125")
    rolled_opposing_quality = RollTableField("opposing_quality", "2-8: regular, 9-12: veteran")
    rolled_allied_percent = RollTableField("allied_percent")
    rolled_allied_quality = RollTableField("allied_quality")
    turn_limit = whole("Turn limit", 0, packs.MOST_TURNS)
    mapsheets = whole("Mapsheets", 0, packs.MOST_MAPSHEETS, help_text="Left empty: as the units need.")
    terrain = line("Terrain", packs.LONGEST_TERRAIN)
    home_edge = line("The force's home edge", half=True)
    enemy_edge = line("The enemy's home edge", half=True)
    salvage = select("Salvage", SALVAGE.items(), half=False, initial="holder")
    salvage_objective = line("The name of that objective or group")
    realm = faction_field("Realm", help_text="After this track, that faction's tables count as local on the market.")
    opening = forms.BooleanField(label="A new force may start here", required=False)
    hidden = forms.BooleanField(label="Hide it from players until a force reaches it", required=False)
    only_for = RowField(label="Offered to", required=False)
    follows = RowsField(label="Comes after", required=False)
    leads_to = RowsField(label="Next tracks, whatever the result", required=False)
    shown_when = {
        "salvage_objective": ("salvage", "objective"),
        **{
            f"{group}-{place}-{name}": (f"{group}-{place}-{other}", *values)
            for group, rows in ROW_LISTS.items()
            for name, (other, *values) in rows.shown_when.items()
            for place in range(MOST_ROWS)
        },
    }

    def __init__(
        self,
        data: Any,
        tracks: list[Track],
        track: Track | None = None,
        *,
        campaign: Campaign | None = None,
        forces: Sequence[Force] = (),
        like: Track | None = None,
        rules: Sequence[SharedRule] = (),
    ) -> None:
        """`like` is a track to start a new one from, and `rules` are the campaign's own."""
        model = track or like
        initial = self._initial(tracks, model) if model else {"opening": not tracks}
        super().__init__(data, initial=initial | ({"name": f"{like.name[:73]}, again"} if like else {}))
        self.campaign, self.tracks, self.unused = campaign, tracks, set() if forces else {"only_for"}
        self.library = library([*(SharedRule(**rule) for rule in (model.shared_rules if model else ())), *rules])
        self.set_choices("shared_rules", sorted((rule.name, rule.name) for rule in self.library.values()))
        self.offer("only_for", forces, blank="Every force", label="Only {}".format)
        for name in ("follows", "leads_to"):
            offered = [other for other in tracks if other != track or name == "leads_to"]
            self.offer(name, offered)
            self.fields[name].widget.attrs["layout"] = "grid"
            if not offered:
                self.unused.add(name)
        self.fields.update(_list_fields())
        self._used: dict[str, list[int]] = {}

    @staticmethod
    def _initial(tracks: list[Track], track: Track) -> dict[str, Any]:
        names = {str(other.pk): other.name for other in tracks if str(other.pk) in track.next_ids}
        initial: dict[str, Any] = track.terms() | {"opening": track.opening, "hidden": track.hidden}
        initial |= {name: initial[name] or None for name in ("turn_limit", "mapsheets")}
        initial |= {f"rolled_{table.term}": str(table) for table in tables_of(track.rolled)}
        initial["shared_rules"] = [rule["name"] for rule in track.shared_rules]
        initial["leads_to"] = [pk for pk in names if pk not in track.conditions]
        initial["next_when"] = [
            row | {"track": names[row["track"]]} for row in track.next_when if row["track"] in names
        ]
        initial["only_for"] = str(track.only_for_id or "")
        initial["follows"] = [str(other.pk) for other in tracks if str(track.pk) in other.next_ids and other != track]
        for group, rows in ROW_LISTS.items():
            for place, row in enumerate(initial[group]):
                initial |= {f"{group}-{place}-{name}": value for name, value in rows.shown(row).items()}
        return initial

    def used(self, group: str) -> list[int]:
        def filled(place: int) -> bool:
            names = (f"{group}-{place}-{name}" for name in columns(group) if name not in ROW_LISTS[group].preset)
            values = (self[name].value() for name in names if self.matters(name))
            return any(value not in (None, "") and value is not False and str(value).strip() for value in values)

        if group not in self._used:
            self._used[group] = [place for place in range(MOST_ROWS) if filled(place)]
        return self._used[group]

    def _rows(self, group: str) -> Iterator[tuple[int, Row]]:
        """Each that is in use and has no fault, with its place on the form."""
        for place in self.used(group):
            fields = {name: f"{group}-{place}-{name}" for name in columns(group)}
            if not any(field in self.errors for field in fields.values()):
                row = {name: self.cleaned_data[field] for name, field in fields.items() if field in self.cleaned_data}
                yield place, ROW_LISTS[group].stored(row)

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

    def _clean_new_rule(self) -> None:
        name, text = self.cleaned_data.get("new_rule"), self.cleaned_data.get("new_rule_text")
        if text and name == "":
            self.add_error("new_rule", "The name is missing.")
        elif name and text == "":
            self.add_error("new_rule_text", "The text is missing.")
        elif name and text and self.library.get(name.casefold(), SharedRule(name, text)).text != text:
            self.add_error("new_rule", "A shared rule has that name. Tick it above, or choose another name.")

    def _clean_branches(self) -> None:
        named, terms = {other.name.casefold(): other for other in self.tracks}, self.terms()
        for place, row in self._rows("next_when"):
            later, condition = named.get(row["track"].casefold()), Condition(row["when"], row.get("objective", ""))
            if not later:
                self.add_error(
                    f"next_when-{place}-track", unknown_name("track", row["track"], [*map(str, self.tracks)])
                )
            elif later in self.branches:
                self.add_error(f"next_when-{place}-track", "A next track has one condition at most.")
            elif fault := condition_fault(condition, terms):
                self.add_error(f"next_when-{place}-objective", fault)
            else:
                self.branches[later] = condition

    def _clean_together(self) -> None:
        places = {group: [place for place, _ in self._rows(group)] for group in ROW_LISTS}
        for fault in [*faults_in(self.terms())]:
            row = f"{fault.rows}-{places[fault.rows][fault.place]}-" if fault.rows else ""
            self.add_error(row + fault.key, fault.sentence)

    def clean(self) -> dict[str, Any]:
        super().clean()
        self.branches: dict[Track, Condition] = {}
        for group, rows in ROW_LISTS.items():
            for field in (f"{group}-{place}-{name}" for place in self.used(group) for name in rows.needed):
                if field not in self.errors and self.cleaned_data[field] in (None, ""):
                    what = field.rpartition("-")[2]
                    self.add_error(field, f"The {'condition' if what == 'when' else what} is missing.")
        if not self.used("objectives"):
            self.add_error("objectives-0-name", "A track needs one objective at least.")
        for place in self.used("extra_units"):
            self._clean_extra(f"extra_units-{place}")
        self._clean_new_rule()
        # A row that is left out for a fault of its own would seem to be missing to whatever names it.
        if not any("-" in name or name in ("role", "salvage_objective") for name in self.errors):
            self._clean_branches()
            self._clean_together()
        return self.cleaned_data

    def _shared_rules(self) -> list[dict[str, str]]:
        """Those that the track had keep their order."""
        data, had = self.cleaned_data, self.initial.get("shared_rules", [])
        ticked = data.get("shared_rules", [])
        rules = {name.casefold(): self.library[name.casefold()] for name in (*had, *ticked) if name in ticked}
        if data.get("new_rule") and data.get("new_rule_text"):
            rules.setdefault(data["new_rule"].casefold(), SharedRule(data["new_rule"], data["new_rule_text"]))
        return [rule._asdict() for rule in rules.values()]

    def terms(self) -> dict[str, Any]:
        """Those that are fit to use, so that a half-filled form has a preview too."""
        data = self.cleaned_data
        terms = {name: data[name] for name in TERMS if name in data}
        terms |= {
            name: data.get(name) or packs.LATER_TERMS[name]
            for name in ("turn_limit", "mapsheets", "salvage", "salvage_objective")
        }
        terms |= {group: [row for _, row in self._rows(group)] for group in ROW_LISTS if group in TERMS}
        terms["rolled"] = [band for term in ROLLABLE for band in data.get(f"rolled_{term}", ())]
        return terms | {"shared_rules": self._shared_rules()}

    def arguments(self) -> dict[str, Any]:
        branches = [{"track": str(later.pk), **asdict(condition)} for later, condition in self.branches.items()]
        placement = {name: self.cleaned_data[name] for name in PLACEMENT}
        placement["leads_to"] = [*dict.fromkeys([*placement["leads_to"], *self.branches])]
        return {"terms": self.terms(), "next_when": branches, **placement}
