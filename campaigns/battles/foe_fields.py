"""The part of the report form in which kills and captures are picked from the opposing force."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from campaigns.battles.foes import Foe, claimed_by_others, foes_of, killer_field, owner_field, taken_field
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import Capture, Victim
from rules.names import choices
from rules.units import TROOPS, Damage

GONE = {"invalid_choice": "That is no longer one of the choices. Choose again."}


@dataclass(frozen=True)
class FoeFields:
    foes: list[Foe]
    claimed: Mapping[str, str]
    deployments: list[Deployment]

    @classmethod
    def of(cls, battle: Battle, deployments: list[Deployment]) -> "FoeFields":
        foes = foes_of(battle)
        return cls(foes, claimed_by_others(battle) if foes else {}, deployments)

    def fields(self) -> dict[str, forms.Field]:
        killers = [("", "Nobody"), *((str(each.unit_id), str(each)) for each in self.deployments)]
        states = [("", "No"), *((damage, f"Yes: {name.lower()}") for damage, name in choices(list(Damage)[:0:-1]))]
        states.append((Damage.NONE, "Yes: undamaged"))
        killed = forms.ChoiceField(label="Killed by", choices=killers, required=False, error_messages=GONE)
        taken = forms.ChoiceField(label="Captured", choices=states, required=False, error_messages=GONE)
        wanted = {killer_field(foe.id): killed for foe in self.foes if foe.counts_as_kill}
        wanted |= {taken_field(foe.id): taken for foe in self.foes if foe.kind not in TROOPS}
        return {name: field for name, field in wanted.items() if name not in self.claimed}

    def claims_on(self, foe: Foe) -> list[str]:
        deeds = {"Killed": killer_field(foe.id), "Captured": taken_field(foe.id)}
        return [f"{deed} by {self.claimed[name]}" for deed, name in deeds.items() if name in self.claimed]

    def victims(self, data: Mapping[str, Any]) -> tuple[Victim, ...]:
        return tuple(Victim(foe.id, foe.name, by) for foe in self.foes if (by := data.get(killer_field(foe.id))))

    def captures(self, data: Mapping[str, Any]) -> list[Capture]:
        taken = ((foe, taken_field(foe.id)) for foe in self.foes)
        return [
            Capture(foe.design, data[name], foe.id, data.get(owner_field(name), ""))
            for foe, name in taken
            if data.get(name)
        ]
