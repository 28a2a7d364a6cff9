"""The preview of an after-battle record, and the changes that it makes to the report's draft."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms

from campaigns.battles.aftermath import bar_to_capturing
from campaigns.battles.foes import claimed_by_others, killer_field, loss_field, owner_field, taken_field
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import MOST_CAPTURES, Fate, Holder, sheet_field
from campaigns.battles.report_form import HOLDERS
from campaigns.catalogue.selectors import objection
from campaigns.core.access import players
from campaigns.core.forms import ActionForm
from campaigns.core.models import Member
from campaigns.formats.force_lists import ForceList, Section
from campaigns.imports.forces.exports import ids_of
from campaigns.imports.forces.filled_cells import remembered, withdrawn
from campaigns.imports.forces.findings import Finding, condition_of, finding_for
from campaigns.imports.forces.pairing import (
    FRIENDLY,
    Pairing,
    Recorded,
    Sureness,
    exported_ids,
    pair,
    recorded_units,
    saved_by,
)
from campaigns.imports.forces.reading import designs_of
from campaigns.opposition.selectors import units_seen
from campaigns.squads.casualties import reported_losses
from rules.units import WEIGHED

ABSENT = "absent"


@dataclass
class DeployedUnit:
    pairing: Pairing
    editable: bool
    choice: forms.BoundField | None = None
    finding: Finding | None = None


@dataclass
class Salvage:
    """A unit under `salvage` that is not ours."""

    recorded: Recorded
    finding: Finding
    bar: str
    box: forms.BoundField | None = None


class RecordForm(ActionForm):
    holder = forms.ChoiceField(
        label="Who holds the field?",
        choices=HOLDERS,
        widget=forms.RadioSelect,
        help_text="The record names no winner.",
        error_messages={"invalid_choice": "Say who holds the field."},
    )

    def __init__(
        self, data: Any, member: Member, battle: Battle, found: ForceList, *, partners: Collection[UUID], holder: str
    ) -> None:
        """The rows of the `partners`' units are theirs to fill in."""
        super().__init__(data, initial={"holder": holder})
        self.battle, self.member, self.campaign = battle, member, member.campaign
        self.captor = str(member.pk) if member in players(battle.force) else ""
        if battle.opponent:
            sides = [(Holder.US, battle.force.name), (Holder.ENEMY, battle.opponent.name)]
            self.set_choices("holder", [*sides, HOLDERS[-1]])
        fighting = list(
            Deployment.objects.filter(battle__in=battle.in_the_fight()).select_related("unit__owner", "crew")
        )
        deployed = [each for each in fighting if each.battle_id == battle.pk]
        npcs = {str(npc.pk): npc for npc in units_seen(battle, member)}
        self.foes = {pk for pk, npc in npcs.items() if not npc.muster.allied and npc.muster.revealed}
        self.beside = {str(each.unit_id) for each in fighting} | {pk for pk, npc in npcs.items() if npc.muster.allied}
        known = exported_ids(fighting) | {id_: pk for pk, npc in npcs.items() for id_ in ids_of(npc.pk, npc)}
        self.designs = designs_of(self.campaign, found.units, (each.unit.name for each in deployed))
        self.units = recorded_units(found.units, self.designs, known)
        self.rows = [
            DeployedUnit(each, each.deployment.unit.owner_id not in partners)
            for each in pair(deployed, self.units, self.designs)
        ]
        for row in self.rows:
            if row.editable and row.pairing.sureness != Sureness.ID:
                self._ask(row)
        self.silent_on_kills: list[str] = []
        self.friendly = False
        # The units whose kills only the other side's record can give.
        self.uncredited: set[str] = set()
        for force in filter(None, (battle.force, battle.opponent)):
            self._judge_side(force.pk, force.name)
        self.claimed = claimed_by_others(battle) if self.foes else {}
        self.salvage = [] if battle.opponent_id else [self._salvage(unit) for unit in self._others(Section.SALVAGE)]

    def _ask(self, row: DeployedUnit) -> None:
        pairing, name = row.pairing, f"unit-{row.pairing.deployment.unit_id}"
        free = sorted((unit for unit in self.units if not unit.known_as), key=lambda unit: unit not in pairing.likely)
        options = [*((str(unit.place), str(unit)) for unit in free), (ABSENT, "It is not in the record")]
        unsure = pairing.sureness == Sureness.UNSURE
        self.fields[name] = forms.ChoiceField(
            label=f"The record's entry for {pairing.deployment}",
            choices=[("", "Choose…")] * unsure + options,
            initial="" if unsure else str(pairing.recorded.place) if pairing.recorded else ABSENT,
        )
        row.choice = self[name]
        pairing.recorded = next((unit for unit in free if str(unit.place) == row.choice.value()), None)

    def _judge_side(self, force_id: UUID, name: str) -> None:
        rows = [row for row in self.rows if row.pairing.deployment.unit.force_id == force_id]
        own = [row.pairing.recorded for row in rows if row.pairing.recorded]
        friend = saved_by(own, self.units, two_sides=self.battle.opponent_id is not None)
        self.friendly |= friend and bool(own)
        others = (unit for unit in self.units if unit not in own and (unit.first.section in FRIENDLY) != friend)
        enemies = {machine.id for unit in others for machine in unit.machines if machine.id}
        if own and not (friend and own[0].first.kills is not None):
            self.silent_on_kills.append(name)
            if self.battle.opponent_id:
                self.uncredited |= {str(row.pairing.deployment.unit_id) for row in rows}
        for row in rows:
            if recorded := row.pairing.recorded:
                each = row.pairing.deployment
                design = self.designs.get(each.unit.name) or recorded.design
                row.finding = finding_for(self.campaign.rules, each, recorded, design, friend=friend, enemies=enemies)

    def _others(self, *sections: Section) -> list[Recorded]:
        """Neither ours nor known to have fought beside us. The enemy's own record tells its wrecks apart."""
        ours = [row.pairing.recorded for row in self.rows]
        others = (unit for unit in self.units if unit not in ours and unit.known_as not in self.beside)
        return [unit for unit in others if unit.first.section in sections]

    def _salvage(self, unit: Recorded) -> Salvage:
        design = unit.design
        finding, _ = condition_of(self.campaign.rules, unit, design, design, friend=not self.friendly and self.matched)
        bar = "The catalogue does not have this design." if design is None else ""
        if design:
            bar = bar_to_capturing(design) or objection(self.campaign, design)
        if force := self.claimed.get(taken_field(unit.known_as)):
            bar = f"{force} has captured it."
        if bar:
            return Salvage(unit, finding, bar)
        enemy = unit.first.named_as_kill or unit.known_as in self.foes or not self.friendly
        wreck = finding.verdict.left_behind or finding.unmanned
        if not wreck:
            finding.notes.append("It may still have been in the fight.")
        elif not enemy:
            finding.notes.append("The record's kills do not name it, so it may be an ally's.")
        name = f"take-{unit.place}"
        self.fields[name] = forms.BooleanField(required=False, initial=wreck and enemy and self.matched)
        return Salvage(unit, finding, "", self[name])

    @property
    def matched(self) -> bool:
        return any(row.pairing.recorded for row in self.rows)

    @property
    def asks(self) -> bool:
        return any(row.choice for row in self.rows)

    def _taken(self) -> list[Salvage]:
        holds = self.cleaned_data.get("holder") == Holder.US
        return [offer for offer in self.salvage if holds and offer.box and self.cleaned_data.get(offer.box.name)]

    def clean(self) -> dict[str, Any]:
        times = Counter(row.pairing.recorded for row in self.rows)
        for row in self.rows:
            if row.choice and row.pairing.recorded and times[row.pairing.recorded] > 1:
                self.add_error(row.choice.name, "Another unit has this entry too. Each entry is one unit.")
        if not self.errors and not any(row.finding and row.editable for row in self.rows):
            self.add_error(None, "None of your units is in this record. Choose their entries, or another file.")
        if sum(offer.recorded.known_as not in self.foes for offer in self._taken()) > MOST_CAPTURES:
            self.add_error(None, f"A report lists {MOST_CAPTURES} captured units at most.")
        return self.cleaned_data

    def _captures(self, draft: Mapping[str, str]) -> dict[str, str]:
        """A capture that the draft lists already keeps its row, so that the same file twice captures it once."""
        changes = {}
        names = {place: draft.get(f"capture-{place}", "") for place in range(MOST_CAPTURES)}
        taken = self._taken()
        for offer in self.salvage:
            design, damage = offer.recorded.design, offer.finding.verdict.damage
            if offer.recorded.known_as in self.foes:
                changes[taken_field(offer.recorded.known_as)] = damage.value if offer in taken else ""
                changes[owner_field(taken_field(offer.recorded.known_as))] = self.captor if offer in taken else ""
                if offer in taken:
                    changes[loss_field(offer.recorded.known_as, "sheet")] = offer.finding.sheet
            elif design and offer in taken:
                free = [place for wanted in (design.name, "") for place, name in names.items() if name == wanted]
                if free:
                    field = f"capture-{free[0]}"
                    owner = draft.get(owner_field(field), "") if names[free[0]] else self.captor
                    changes |= {field: design.name, f"{field}-damage": damage.value, owner_field(field): owner}
                    changes[sheet_field(field)] = offer.finding.sheet
                    del names[free[0]]
        untaken = Counter(
            each.recorded.design.name for each in self.salvage if each.recorded.design and each not in taken
        )
        for place, name in names.items():
            if untaken[name]:
                untaken[name] -= 1
                field = f"capture-{place}"
                changes |= dict.fromkeys([field, f"{field}-damage", owner_field(field), sheet_field(field)], "")
        return changes

    def changes(self, draft: Mapping[str, str]) -> dict[str, str]:
        """This file in place of all that earlier ones put in, but for what is not its sender's to say."""
        partners = tuple(str(row.pairing.deployment.unit_id) for row in self.rows if not row.editable)
        kept = {f"{unit_id}-kills" for unit_id in self.uncredited}
        kept |= {name for name, value in draft.items() if value in partners}
        undone = withdrawn(draft, lambda name: name not in kept and not name.startswith(partners))
        without = {**draft, **undone}
        return {**undone, **remembered(without, self._cells(without)), "holder": self.cleaned_data["holder"]}

    def _cells(self, draft: Mapping[str, str]) -> dict[str, str]:
        holder = self.cleaned_data["holder"]
        changes, fallen = self._captures(draft), reported_losses(self.battle)
        ours: dict[str, str] = {}
        for row in self.rows:
            each, recorded = row.pairing.deployment, row.pairing.recorded
            if not (row.editable and row.finding and recorded):
                continue
            cells = {**row.finding.cells, "file": row.finding.summary}
            if fallen[each.unit_id] and "casualties" in cells:
                # Those who fell in a firefight are in no record.
                cells["casualties"] = str(min(int(cells["casualties"] or 0) + fallen[each.unit_id], each.unit.strength))
            enemy = Holder.ENEMY if each.unit.force_id == self.battle.force_id else Holder.US
            if row.finding.unmanned and holder == enemy:
                cells["fate"] = Fate.LOST.value
            changes |= {f"{each.unit_id}-{name}": value for name, value in cells.items()}
            ours |= {machine.id: str(each.unit_id) for machine in recorded.machines if machine.id}
        for unit in self.units:
            counts, field = unit.design and unit.design.kind in WEIGHED, killer_field(unit.known_as)
            if unit.known_as in self.foes and counts and unit.first.killer in ours and field not in self.claimed:
                changes[field] = ours[unit.first.killer]
        return changes
