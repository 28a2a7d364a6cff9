from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django import forms

from campaigns.atlas.models import WHOLE, World
from campaigns.battles.models import Battle
from campaigns.core.fields import LineField, RowField, TonsField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign, Force
from rules.factions import FACTIONS, named


class WorldForm(ActionForm):
    name = LineField(label="World", max_length=40, help_text="Battles whose track names this place appear here.")
    across = TonsField(label="Across, in %", max_value=100)
    down = TonsField(label="Down, in %", max_value=100)
    held_by = forms.ChoiceField(label="Held by", required=False)
    notes = LineField(label="Notes", max_length=300, required=False)

    def __init__(self, data: Any, *, forces: Iterable[Force], world: World | None, name: str = "") -> None:
        shown = world or World(name=name, across=WHOLE // 2, down=WHOLE // 2)
        across, down = (f"{percent:g}" for percent in shown.position)
        held_by = str(shown.holder_id or shown.faction)
        initial = {"name": shown.name, "across": across, "down": down, "held_by": held_by, "notes": shown.notes}
        super().__init__(data, initial=initial)
        self.forces = {str(force.pk): force for force in forces if force.active or force.pk == shown.holder_id}
        holders = [*((pk, force.name) for pk, force in self.forces.items()), *((key, named(key)) for key in FACTIONS)]
        self.set_choices("held_by", [("", "Nobody"), *holders])

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        held_by = arguments.pop("held_by")
        place = {name: round(Decimal(arguments[name]) * WHOLE / 100) for name in ("across", "down")}
        return (
            arguments | place | ({"holder": self.forces[held_by]} if held_by in self.forces else {"faction": held_by})
        )


class MoveForm(ActionForm):
    world = RowField(label="World")

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data)
        self.offer("world", World.objects.filter(campaign=campaign).order_by("name"), blank="Choose a world")


class BattleForm(ActionForm):
    battle = RowField(label="Battle")

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data)
        settled = Battle.objects.filter(campaign=campaign, status=Battle.Status.SETTLED).select_related("force")
        newest = settled.defer("report", "workings").order_by("-created_at")
        self.offer("battle", newest, blank="Choose a battle", label=lambda battle: f"{battle} ({battle.force})")
