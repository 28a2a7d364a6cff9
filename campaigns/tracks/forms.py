from typing import Any

from django import forms

from campaigns.core.fields import RowField
from campaigns.core.forms import ActionForm
from campaigns.tracks.models import Track
from rules import factions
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
        options = track.scenario.options_explained
        forced = options[track.forced_option][0] if refit and track.forced_option is not None else None
        offered = [
            (place, f"{option.name}, {signed(option.bonus)} WP. {option.text} {remarks}".strip())
            for place, (option, remarks) in enumerate(options)
            if option is not forced and not (forced and forced.excludes(option))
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
