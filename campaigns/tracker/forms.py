from typing import Any

from django import forms

from campaigns.catalogue.fields import DesignField
from campaigns.core.fields import LineField, ProseField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.tracker.actions import MOST_TURNS
from campaigns.tracker.provisions import EMPLACEMENT, US
from campaigns.tracker.table import TrackerState
from rules.names import choices
from rules.units import TROOPS, Kind

SIZED = (*TROOPS, Kind.PROTOMECH, EMPLACEMENT)


class GameForm(ActionForm):
    name = LineField(label="Name")
    first_side = LineField(label="Your side", max_length=40, initial="Blue", widget=forms.TextInput({"class": "half"}))
    second_side = LineField(label="Their side", max_length=40, initial="Red", widget=forms.TextInput({"class": "half"}))
    turn_limit = WholeField(label="Turn limit", max_value=MOST_TURNS, required=False, help_text="Empty for none.")
    objectives = ProseField(label="Objectives", rows=3, help_text="One to a line.")

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        objectives = [" ".join(line.split()) for line in data["objectives"].splitlines() if line.strip()]
        return {**data, "turn_limit": data["turn_limit"] or 0, "objectives": objectives}


class UnitForm(ActionForm):
    """A unit that is on no roster."""

    side = forms.ChoiceField(label="Side", widget=forms.RadioSelect)
    source = forms.ChoiceField(
        label="Unit",
        choices=[("catalogue", "From the catalogue"), ("typed", "Type it in")],
        initial="catalogue",
        widget=forms.RadioSelect,
    )
    design = DesignField()
    name = LineField(label="Name", max_length=60)
    kind = forms.ChoiceField(label="Kind", choices=choices([*Kind, EMPLACEMENT]))
    size = WholeField(
        label="Size", min_value=1, max_value=999, help_text="Troopers, ProtoMechs or Construction Factor."
    )
    crew = LineField(label="Pilot or crew", max_length=60, required=False)
    gunnery = WholeField(label="Gunnery", max_value=8, initial=4)
    piloting = WholeField(label="Piloting", max_value=8, initial=5, required=False)
    edge = WholeField(label="Edge", max_value=20, required=False)

    shown_when = {
        "design": ("source", "catalogue"),
        "name": ("source", "typed"),
        "kind": ("source", "typed"),
        "size": ("kind", *SIZED),
    }

    def __init__(self, data: Any = None, *, table: TrackerState, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.table = table
        self.set_choices("side", table.scene.names.items())
        design = self.fields["design"]
        assert isinstance(design, DesignField)
        design.bind(table.member.campaign)

    def figures(self) -> dict[str, Any]:
        """For a `Piece`."""
        data = self.cleaned_data
        if design := data.get("design"):
            keepable = design.name if design.kind not in TROOPS else ""
            unit = {"name": design.name, "kind": design.kind, "size": design.troopers, "design": keepable}
            unit["design_key"] = design.key
        else:
            unit = {"name": data["name"], "kind": data["kind"], "size": data.get("size", 0)}
        ally = data["side"] == US or self.table.versus
        return {
            **unit,
            "side": data["side"],
            "role": "Ally" if ally and not self.table.scene.one_off else "",
            "crew": data["crew"],
            "skills": f"{data['gunnery']}/{'–' if data['piloting'] is None else data['piloting']}",
            "edge": data["edge"] or 0,
        }
