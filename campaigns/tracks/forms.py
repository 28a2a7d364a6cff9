from typing import Any

from django import forms

from campaigns.core.fields import LineField, ProseField, RowField, RowsField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.tracks.models import TERMS, Track
from rules import factions
from rules.names import choices
from rules.working import signed

MOST_ROWS = 8
LARGEST_SUM = 1_000_000
# The lists of a track, each with the name of its figure.
LISTS = {"objectives": "reward", "options": "bonus"}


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


def _faction_field(label: str, **kwargs: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", "None"), *factions.choices()], required=False, **kwargs)


class TrackForm(ActionForm):
    name = LineField(label="Name")
    briefing = ProseField(label="Briefing", rows=6)
    setup = ProseField(label="Game setup")
    special_rules = ProseField(label="Special rules")
    cost = WholeField(label="Cost, in WP", max_value=LARGEST_SUM)
    share_percent = WholeField(label="Share of the force, %", min_value=1, max_value=100, initial=100)
    opposing_percent = WholeField(
        label="Opposing force, %", max_value=1000, initial=100, help_text="Of the FP deployed."
    )
    allied_percent = WholeField(label="Allied force, %", max_value=1000, initial=0, help_text="Of the FP deployed.")
    opposing_faction = _faction_field("Opposing faction")
    opposing_quality = forms.ChoiceField(
        label="Their quality", choices=choices(("green", "regular", "veteran", "elite")), initial="regular"
    )
    realm = _faction_field("Realm", help_text="After this track, that faction's tables count as local on the market.")
    opening = forms.BooleanField(label="A new force may start here", required=False)
    follows = RowsField(label="Comes after", required=False)
    leads_to = RowsField(label="Next tracks", required=False)

    def __init__(self, data: Any, tracks: list[Track], track: Track | None = None) -> None:
        super().__init__(data, initial=self._initial(tracks, track) if track else {"opening": not tracks})
        self.own_fields = list(self.fields)
        for name in ("follows", "leads_to"):
            offered = [other for other in tracks if other != track or name == "leads_to"]
            self.offer(name, offered)
            self.fields[name].widget.attrs["layout"] = "grid"
            if not offered:
                self.own_fields.remove(name)
        for group, figure in LISTS.items():
            least = -LARGEST_SUM if group == "options" else 0
            for place in range(MOST_ROWS):
                self.fields[f"{group}-{place}-name"] = LineField(label="Name", required=False)
                self.fields[f"{group}-{place}-{figure}"] = WholeField(
                    label=f"{figure.title()}, in WP", min_value=least, max_value=LARGEST_SUM, required=False
                )
                self.fields[f"{group}-{place}-text"] = LineField(label="What it asks", max_length=600, required=False)

    @staticmethod
    def _initial(tracks: list[Track], track: Track) -> dict[str, Any]:
        initial = track.terms() | {"opening": track.opening, "leads_to": track.next_ids}
        initial["follows"] = [str(other.pk) for other in tracks if str(track.pk) in other.next_ids and other != track]
        for group in LISTS:
            for place, row in enumerate(getattr(track, group)):
                initial |= {f"{group}-{place}-{name}": value for name, value in row.items()}
        return initial

    def _row(self, group: str, place: int) -> dict[str, forms.BoundField]:
        return {name: self[f"{group}-{place}-{name}"] for name in ("name", LISTS[group], "text")}

    def _used(self, group: str) -> list[int]:
        return [
            p
            for p in range(MOST_ROWS)
            if any(str(f.value() or "").strip() or f.value() == 0 for f in self._row(group, p).values())
        ]

    def clean(self) -> dict[str, Any]:
        for group, figure in LISTS.items():
            for place in self._used(group):
                for name in ("name", figure):
                    field = f"{group}-{place}-{name}"
                    if field not in self.errors and self.cleaned_data[field] in (None, ""):
                        self.add_error(field, f"The {name} is missing.")
        if not self._used("objectives"):
            self.add_error("objectives-0-name", "A track needs one objective at least.")
        return self.cleaned_data

    def laid_out(self) -> list[tuple[forms.BoundField, str]]:
        return [(self[name], "") for name in self.own_fields]

    def lists(self) -> list[tuple[str, list[list[forms.BoundField]], list[list[forms.BoundField]]]]:
        """Each list's title, the rows to show, and the spare ones to fold away."""
        laid_out = []
        for group in LISTS:
            rows = [list(self._row(group, place).values()) for place in range(MOST_ROWS)]
            shown = max(max(self._used(group), default=0) + 1, 2)
            laid_out.append((group.title(), rows[:shown], rows[shown:]))
        return laid_out

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        terms = {name: data[name] for name in TERMS if name in data}
        for group in LISTS:
            rows = (self._row(group, place) for place in self._used(group))
            terms[group] = [{name: data[field.name] for name, field in row.items()} for row in rows]
        return {"terms": terms, **{name: data[name] for name in ("opening", "follows", "leads_to")}}
