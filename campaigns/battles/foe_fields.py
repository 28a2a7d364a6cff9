"""The part of the report form that says what became of the opposing force, and who did it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from campaigns.battles.foes import Foe, claimed_by_others, foes_of, killer_field, loss_field, owner_field, taken_field
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import Capture, Loss, Victim
from campaigns.battles.sheet_fields import sheet_fields, sheet_in
from campaigns.battles.unit_fields import DAMAGE
from campaigns.core.fields import WholeField
from rules.chaos.crews import DEADLY_WOUNDS
from rules.names import choices
from rules.units import TROOPS, Damage

GONE = {"invalid_choice": "That is no longer one of the choices. Choose again."}
_WOUNDS = [("", "None"), *((str(n), str(n)) for n in range(1, DEADLY_WOUNDS)), (str(DEADLY_WOUNDS), "Killed")]
_STATE: dict[str, forms.Field] = {
    "damage": forms.ChoiceField(label="Damage", choices=DAMAGE, required=False),
    "wounds": forms.ChoiceField(label="Wounds", choices=_WOUNDS, required=False),
    "casualties": WholeField(label="Troopers lost", max_value=999, required=False),
}


@dataclass(frozen=True)
class FoeFields:
    foes: list[Foe]
    claimed: Mapping[str, str]
    deployments: list[Deployment]

    @classmethod
    def of(cls, battle: Battle, deployments: list[Deployment], *, alone: bool) -> "FoeFields":
        """`alone` says that no other force has a part in the report."""
        foes = foes_of(battle)
        return cls(foes, claimed_by_others(battle) if foes and not alone else {}, deployments)

    def _state_fields(self, values: Mapping[str, str]) -> Iterator[tuple[str, forms.Field]]:
        for foe in self.foes:
            for part in ("damage", "casualties" if foe.kind in TROOPS else "wounds"):
                yield loss_field(foe.id, part), _STATE[part]
            if foe.kind not in TROOPS:
                yield from sheet_fields(loss_field(foe.id, "sheet"), values).items()

    def fields(self, values: Mapping[str, str], *, salvage: bool = True) -> dict[str, forms.Field]:
        killers = [("", "Nobody"), *((str(each.unit_id), str(each)) for each in self.deployments)]
        states = [("", "No"), *((damage, f"Yes: {name.lower()}") for damage, name in choices(list(Damage)[:0:-1]))]
        states.append((Damage.NONE, "Yes: undamaged"))
        killed = forms.ChoiceField(label="Killed by", choices=killers, required=False, error_messages=GONE)
        taken = forms.ChoiceField(label="Captured", choices=states, required=False, error_messages=GONE)
        wanted: dict[str, forms.Field] = {killer_field(foe.id): killed for foe in self.foes if foe.counts_as_kill}
        wanted |= {taken_field(foe.id): taken for foe in self.foes if salvage and foe.kind not in TROOPS}
        wanted |= self._state_fields(values)
        return {name: field for name, field in wanted.items() if name not in self.claimed}

    def claims_on(self, foe: Foe) -> list[str]:
        deeds = {"Killed": killer_field(foe.id), "Captured": taken_field(foe.id)}
        return [f"{deed} by {self.claimed[name]}" for deed, name in deeds.items() if name in self.claimed]

    def victims(self, data: Mapping[str, Any]) -> tuple[Victim, ...]:
        return tuple(Victim(foe.id, foe.name, by) for foe in self.foes if (by := data.get(killer_field(foe.id))))

    def losses(self, data: Mapping[str, Any]) -> tuple[Loss, ...]:
        losses = (
            Loss(
                foe.id,
                foe.name,
                data.get(loss_field(foe.id)) or Damage.NONE,
                int(data.get(loss_field(foe.id, "wounds")) or 0),
                data.get(loss_field(foe.id, "casualties")) or 0,
                sheet_in(data, loss_field(foe.id, "sheet")),
            )
            for foe in self.foes
        )
        return tuple(loss for loss in losses if loss != Loss(loss.foe, loss.name))

    def captures(self, data: Mapping[str, Any]) -> list[Capture]:
        taken = ((foe, taken_field(foe.id)) for foe in self.foes)
        return [
            Capture(
                foe.design,
                data[name],
                foe.id,
                data.get(owner_field(name), ""),
                sheet_in(data, loss_field(foe.id, "sheet")),
            )
            for foe, name in taken
            if data.get(name)
        ]
