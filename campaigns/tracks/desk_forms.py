"""The GM's forms for making and changing many tracks."""

import re
from typing import Any

from django import forms

from campaigns.core.fields import LineField, RowsField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Force
from campaigns.formats.listed import Unreadable
from campaigns.formats.track_packs import read_pack
from campaigns.tracks.forms import faction_field
from campaigns.tracks.generating import NEW_LANCES
from campaigns.tracks.models import Track
from campaigns.tracks.revising import CHANGES
from rules.chaos.packs import LONGEST_PLACE, Pack
from rules.generator.tracks import missions

SEEDS = 10**12


class SizedForm(ActionForm):
    """Its `sized_for` is a force, or one of the new lances."""

    def offer_forces(self, forces: list[Force], first: Any = None) -> None:
        self.forces = {str(force.pk): force for force in forces}
        offered = [*((pk, force.name) for pk, force in self.forces.items()), *((name, name) for name in NEW_LANCES)]
        self.set_choices("sized_for", offered)
        self.initial["sized_for"] = str(first) if str(first) in self.forces else offered[0][0]

    def clean_sized_for(self) -> Force | str:
        chosen: str = self.cleaned_data["sized_for"]
        return self.forces.get(chosen, chosen)


class GeneratorForm(SizedForm):
    seed = WholeField(label="Seed", max_value=SEEDS, widget=forms.HiddenInput)
    stages = forms.TypedChoiceField(
        label="How long",
        coerce=int,
        choices=[(1, "One track"), *((stages, f"Arc of {stages}") for stages in (3, 5, 7))],
        initial=1,
        widget=forms.RadioSelect,
        help_text="An arc branches. A force plays that many of its tracks, against one enemy commander.",
    )
    mission = forms.ChoiceField(label="Mission", required=False)
    sized_for = forms.ChoiceField(label="Sized for", help_text="Rewards allow for this force's likely repairs.")
    harsh = forms.TypedChoiceField(
        label="Rewards",
        coerce=lambda value: value == "harsh",
        choices=[("usual", "Usual"), ("harsh", "Harsh")],
        widget=forms.RadioSelect,
        help_text="Harsh rewards are those of published tracks. They seldom cover repairs.",
    )
    enemy = faction_field("Enemy", blank="Any that suits the campaign")
    places = LineField(
        label="Worlds", max_length=400, required=False, help_text="With commas between. Left empty: the campaign's own."
    )
    begins = forms.ChoiceField(label="It begins")
    private = forms.BooleanField(label="Offer it to that force alone", required=False)
    hidden = forms.BooleanField(label="Hide it from players until a force reaches it", required=False, initial=True)
    main_fields = ("stages", "sized_for")
    shown_when = {"mission": ("stages", "1")}

    def __init__(self, data: Any, tracks: list[Track], forces: list[Force], *, first: Any, **initial: Any) -> None:
        super().__init__(data, initial=initial)
        self.tracks = {str(track.pk): track for track in tracks}
        self.offer_forces(forces, first)
        self.shown_when = {**self.shown_when, "private": ("sized_for", *self.forces)}
        self.set_choices("mission", [("", "Any"), *sorted(missions().items(), key=lambda mission: mission[1])])
        ways = [("next", "Where that force stands")] if forces else []
        ways += [("opening", "Where new forces start"), ("nowhere", "Nowhere yet")]
        self.set_choices("begins", [*ways, *((pk, f"After {track}") for pk, track in self.tracks.items())])
        if not forces:
            self.drop("private")

    def clean_places(self) -> list[str]:
        names = [name.strip() for name in re.split("[,;]", self.cleaned_data["places"]) if name.strip()]
        if any(len(name) > LONGEST_PLACE for name in names):
            raise forms.ValidationError(f"A world's name has {LONGEST_PLACE} letters at most. Put commas between them.")
        return names

    def clean_begins(self) -> Track | str:
        chosen: str = self.cleaned_data["begins"]
        return self.tracks.get(chosen, chosen)


class SeveralForm(SizedForm):
    change = forms.ChoiceField(
        label="The change",
        choices=[(key, label) for key, (label, _) in CHANGES.items()],
        initial="hide",
        widget=forms.RadioSelect(attrs={"layout": "rows"}),
    )
    sized_for = forms.ChoiceField(label="Sized for", help_text="The objectives keep their proportions.")
    tracks = RowsField(label="Tracks", required=False, widget=forms.CheckboxSelectMultiple(attrs={"layout": "rows"}))
    shown_when = {"sized_for": ("change", "resize")}

    def __init__(self, data: Any, tracks: list[Track], forces: list[Force]) -> None:
        super().__init__(data)
        self.offer_forces(forces)
        self.offer("tracks", tracks, label=lambda track: f"{track} (hidden)" if track.hidden else track.name)


class ImportForm(ActionForm):
    text = forms.CharField(
        label="The pack's text",
        strip=False,
        widget=forms.Textarea(attrs={"rows": 12, "class": "source", "spellcheck": "false", "wrap": "off"}),
    )
    replace = forms.BooleanField(label="Replace tracks and special rules that have the same name", required=False)
    pack: Pack | None = None
    # Each fault of the pack, split around the keys that it names.
    faults: tuple[list[str], ...] = ()

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        try:
            self.pack = read_pack(text.encode(errors="replace"))
        except Unreadable as error:
            self.faults = tuple(fault.split("`") for fault in str(error).split("\n"))
            raise forms.ValidationError("The pack cannot be read. Mend it here, or choose the file again.") from None
        return text

    def arguments(self) -> dict[str, Any]:
        return {"pack": self.pack, "replace": self.cleaned_data["replace"]}
