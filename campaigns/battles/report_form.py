"""The after-battle form."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms

from campaigns.battles.aftermath import bar_to_capturing
from campaigns.battles.engagement import Terms
from campaigns.battles.foe_fields import GONE, FoeFields
from campaigns.battles.foes import killer_field, loss_field, owner_field, taken_field
from campaigns.battles.goal_fields import GoalFields, GoalRow
from campaigns.battles.marks import lasting_layout
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import MOST_CAPTURES, Capture, Holder, Report, UnitReport, sheet_field
from campaigns.battles.report_rows import Cell, FoeRow, UnitRow
from campaigns.battles.sheet_fields import LEFT_OUT, SHEET, SheetField, left_out_field, sheet_in
from campaigns.battles.unit_fields import (
    AMMO_CHECKED,
    asked_key,
    awaited_key,
    choice_field,
    likely_ammo,
    shared_field,
    unit_fields,
)
from campaigns.catalogue.fields import DesignField
from campaigns.core.fields import ProseField, TonsField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign, Member
from campaigns.core.models.base import path_of
from rules.names import choices, lower_first
from rules.units import Damage, Kind, RulesLevel

CAPTURED_DAMAGE = [("", "Choose…"), *choices(Damage)]
HOLDERS = [(Holder.US, "We do"), (Holder.ENEMY, "The enemy"), (Holder.NEITHER, "Neither side")]
SPARE_CAPTURE_ROWS = 3


class ReportForm(ActionForm):
    """Always bound, to the draft. `players` are those who may own a capture, and `reader` is whoever has it open."""

    holder = forms.ChoiceField(label="Who holds the field?", choices=HOLDERS, widget=forms.RadioSelect)
    story = ProseField(label="What happened", rows=3)
    # Whether a question with no answer always counts as its first. Not when a person files or confirms the report.
    takes_defaults = True

    def __init__(
        self,
        values: Mapping[str, str],
        campaign: Campaign,
        battle: Battle,
        terms: Terms,
        deployments: list[Deployment],
        *,
        gm: bool,
        enemy: FoeFields | None = None,
        players: Sequence[Member] = (),
        reader: Member | None = None,
    ) -> None:
        super().__init__(values)
        self.enemy = enemy or FoeFields([], {}, deployments)
        # A GM can overrule the track.
        salvage = terms.salvage.allowed or gm
        self.fields.update(self.enemy.fields(values, salvage=salvage))
        self.battle, self.goals, self.salvage = battle, terms.goals, terms.salvage
        self.deployments, self.capture_slots = deployments, MOST_CAPTURES if salvage and not battle.opponent_id else 0
        self.sides = {force.pk: force.name for force in (battle.force, battle.opponent) if force and battle.opponent}
        if battle.opponent:
            self.set_choices(
                "holder", [(Holder.US, battle.force.name), (Holder.ENEMY, battle.opponent.name), HOLDERS[-1]]
            )
        self.extras = {extra.name: extra for extra in terms.extras if gm or not extra.for_gm}
        self.fields.update({name: extra.form_field() for name, extra in self.extras.items()})
        conditions = {name: extra.when for name, extra in self.extras.items() if extra.when}
        self.shown_when = {name: (on, str(place), *[""] * (not place)) for name, (on, place) in conditions.items()}
        self.goal_fields = GoalFields(terms.goals, [*self.sides.values()] if terms.goals_by_side else ())
        self.fields.update(self.goal_fields.fields())
        platoons = [each for each in deployments if each.unit.kind == Kind.INFANTRY]
        self.cells = {
            each.unit_id: unit_fields(
                each,
                [p for p in platoons if p.unit.force_id == each.unit.force_id],
                gm=gm,
                ask_wounds=asked_key(each.unit_id) in values,
            )
            for each in deployments
        }
        for unit_id, (usual, rare) in self.cells.items():
            if "damage" in usual:
                self.fields[sheet_field(unit_id)] = SHEET
                rare |= {"sheet_out": LEFT_OUT} if values.get(sheet_field(unit_id)) else {}
            self.fields.update({f"{unit_id}-{name}": field for name, field in (usual | rare).items()})
            if "ammo_standard" in usual | rare:
                self.fields[f"{unit_id}-{AMMO_CHECKED}"] = shared_field(forms.CharField, "Ammunition checked, t")
        filled = [place + 1 for place in range(self.capture_slots) if values.get(f"capture-{place}")]
        self.typed_captures = bool(filled)
        self.has_captures = bool(filled) or any(values.get(taken_field(foe.id)) for foe in self.enemy.foes)
        self.capture_rows = min(max(filled, default=0) + SPARE_CAPTURE_ROWS, self.capture_slots)
        for place in range(self.capture_slots):
            self.fields[f"capture-{place}"] = design = DesignField(label=f"Captured unit {place + 1}", required=False)
            design.bind(campaign)
            self.fields[f"capture-{place}-damage"] = choice_field("Its damage", CAPTURED_DAMAGE)
            if values.get(name := sheet_field(f"capture-{place}")):
                self.fields[name] = SHEET
        self.default_owner = str(reader.pk) if reader and reader in players else ""
        self.owners = [("", "Not chosen"), *((str(player.pk), player.name) for player in players)]
        self.capture_fields = [name for foe in self.enemy.foes if (name := taken_field(foe.id)) in self.fields]
        self.capture_fields += [f"capture-{place}" for place in range(self.capture_slots)]
        if len(players) > 1:
            owner = forms.ChoiceField(label="Belongs to", choices=self.owners, required=False, error_messages=GONE)
            self.fields.update({owner_field(name): owner for name in self.capture_fields})

    def full_clean(self) -> None:
        super().full_clean()
        if not self.data.get("holder"):
            self.errors["holder"] = self.error_class(["Say who holds the field."], field_id="id_holder")

    def clean(self) -> dict[str, Any]:
        for place in range(self.capture_slots):
            if not (design := self.cleaned_data.get(f"capture-{place}")):
                continue
            if bar := bar_to_capturing(design):
                self.add_error(f"capture-{place}", bar)
            elif not self.data.get(f"capture-{place}-damage"):
                self.add_error(f"capture-{place}-damage", "The captured unit's damage is missing.")
        for each in self.deployments:
            self._query(each)
        return super().clean()

    def _unlikely_ammo(self, each: Deployment) -> str:
        """The tons that the row spends, if they look too many."""
        tons = Decimal(sum(self.cleaned_data.get(f"{each.unit_id}-ammo_{level}") or 0 for level in RulesLevel))
        return f"{tons.normalize():f}" if tons > likely_ammo(each.unit) else ""

    def _query(self, each: Deployment) -> None:
        checked, wounds = f"{each.unit_id}-{AMMO_CHECKED}", f"{each.unit_id}-wounds"
        if (tons := self._unlikely_ammo(each)) and tons != self.data.get(checked):
            weight = "" if each.unit.troops else f", which weighs {each.unit.tons.normalize():f} t"
            query = f"{tons} t of ammunition is a lot for {each.unit_name}{weight}. Enter tons, not shots"
            self.add_error(checked, f"{query}, or send the form and say in its row that this is right.")
        if (asked := self.data.get(asked_key(each.unit_id))) and wounds in self.fields and not self.data.get(wounds):
            self.add_error(wounds, f"{each}: {asked}")

    def vouch_for_ammo(self) -> dict[str, str]:
        """The values which say that every row's ammunition is right."""
        self.is_valid()
        return {
            f"{each.unit_id}-{AMMO_CHECKED}": tons for each in self.deployments if (tons := self._unlikely_ammo(each))
        }

    def _left_blank(self) -> tuple[str, ...]:
        return tuple(name for name, each in self.extras.items() if each.prompted and not self.data.get(name))

    def unanswered(self) -> list[str]:
        """The engagement's questions that are left at no answer, and so count as their first."""
        return [self.extras[name].label.removesuffix("?") for name in self._left_blank()]

    def label_of(self, name: str) -> str:
        """A field's label, with the unit that it is about."""
        subjects = {f"{each.unit_id}-": str(each) for each in self.deployments}
        subjects |= {f"foe-{foe.id}-": str(foe) for foe in self.enemy.foes}
        subjects |= {f"capture-{place}-": f"Captured unit {place + 1}" for place in range(self.capture_slots)}
        subject = next((subject for start, subject in subjects.items() if name.startswith(start)), "")
        label = str(self.fields[name].label).removesuffix("?")
        return f"{subject}, {lower_first(label)}" if subject and name not in self.extras else label

    def words_for(self, name: str, value: str) -> str:
        """A field's value, as the form shows it."""
        field = self.fields[name]
        if isinstance(field, forms.BooleanField):
            return "yes" if value else "no"
        if isinstance(field, SheetField):
            return "newly marked" if value else "unmarked"
        options = {str(key): str(label) for key, label in getattr(field, "choices", ())}
        return options.get(value, value) if value else "nothing"

    def names_for(self, editable: set[Any]) -> list[str]:
        """The fields that someone may change who may fill in these units' rows."""
        locked = tuple(f"{unit_id}-" for unit_id in self.cells if unit_id not in editable)
        return [name for name in self.fields if not name.startswith(locked)]

    def _cell(self, name: str, field: forms.Field) -> Cell:
        options, errors = tuple(getattr(field, "choices", ())), tuple(map(str, self.errors.get(name, ())))
        decimal, narrow = isinstance(field, TonsField), name.endswith("-wounds")
        return Cell(name, str(field.label), self.data.get(name, ""), errors, options, decimal, narrow)

    def _sheet(self, name: str) -> Cell | None:
        return self._cell(name, self.fields[name]) if name in self.fields else None

    def _owner_cells(self, capture: str) -> list[Cell]:
        """A capture that is yet to be entered will belong to whoever enters it."""
        if (name := owner_field(capture)) not in self.fields:
            return []
        cell = self._cell(name, self.fields[name])
        return [cell if self.data.get(capture) else replace(cell, value=self.default_owner)]

    def _ammo_cells(self, each: Deployment) -> list[Cell]:
        name = f"{each.unit_id}-{AMMO_CHECKED}"
        if not (tons := self._unlikely_ammo(each)):
            return []
        options = (("", "Not checked"), (tons, f"Yes, it spent {tons} t"))
        return [replace(self._cell(name, self.fields[name]), label="Is the ammunition right?", options=options)]

    def unit_rows(self, editable: set[Any]) -> list[UnitRow]:
        rows = []
        for each in self.deployments:
            usual, rare = (
                {name: self._cell(f"{each.unit_id}-{name}", field) for name, field in group.items()}
                for group in self.cells[each.unit_id]
            )
            damage = usual.pop("damage", None)
            note = self.data.get(f"{each.unit_id}-file", "")
            queries = [why for key in (awaited_key, asked_key) if (why := self.data.get(key(each.unit_id)))]
            own = [extra for name, extra in self.extras.items() if name.startswith(f"{each.unit_id}-")]
            extras = [self[extra.name] for extra in own if extra.choices]
            ticks = [(self[extra.name], self._condition(extra.name)) for extra in own if not extra.choices]
            cells = [*usual.values(), *self._ammo_cells(each)]
            mine, sheet = each.unit_id in editable, self._sheet(sheet_field(each.unit_id))
            rows.append(UnitRow(each, mine, damage, cells, [*rare.values()], note, queries, extras, ticks, sheet))
        return rows

    def foe_rows(self) -> list[FoeRow]:
        rows, ids = [], (self.battle.campaign_id, self.battle.pk)
        for foe in self.enemy.foes:
            sheet, state = loss_field(foe.id, "sheet"), ("damage", "wounds", "casualties")
            names = [killer_field(foe.id), taken_field(foe.id), *(loss_field(foe.id, part) for part in state)]
            cells = [
                self._cell(name, self.fields[name]) for name in [*names, left_out_field(sheet)] if name in self.fields
            ]
            cells += self._owner_cells(taken_field(foe.id))
            path = path_of("report_enemy_sheet", *ids, foe.id) if lasting_layout(foe.figures) else ""
            claims = tuple(self.enemy.claims_on(foe))
            rows.append(FoeRow(foe.number, foe.name, tuple(cells), claims, self._sheet(sheet), path))
        return rows

    def objectives(self) -> list[GoalRow]:
        return self.goal_fields.rows(self)

    def salvage_needs(self) -> list[str]:
        return [*dict.fromkeys(self.goals[place].name for place in self.salvage.needs)]

    def _condition(self, name: str) -> str:
        if name in self.shown_when:
            return "|".join(self.shown_when[name])
        holder = self.extras[name].holder
        return f"holder|{holder}" if holder and not self.data.get(name) else ""

    def awards(self) -> list[forms.BoundField]:
        """The engagement's questions that only a GM answers."""
        return [self[name] for name, extra in self.extras.items() if extra.for_gm]

    def has_awards(self) -> bool:
        return any(field.value() or field.errors for field in self.awards())

    def extra_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Its other questions about no one unit, each with the condition under which it shows. A tick that depends on
        who holds the field always shows, so that it can be taken away."""
        of_units = tuple(f"{unit_id}-" for unit_id in self.cells)
        asked = (name for name, extra in self.extras.items() if not extra.for_gm and not name.startswith(of_units))
        return [(self[name], self._condition(name)) for name in asked]

    def captures(self) -> list[tuple[forms.BoundField, forms.BoundField, list[Cell], Cell | None]]:
        names = (f"capture-{place}" for place in range(self.capture_rows))
        return [
            (self[name], self[f"{name}-damage"], self._owner_cells(name), self._sheet(sheet_field(name)))
            for name in names
        ]

    def _unit_report(self, unit_id: Any) -> UnitReport:
        usual, rare = self.cells[unit_id]
        given = {name: value for name in usual | rare if (value := self.cleaned_data[f"{unit_id}-{name}"])}
        ammo = {
            level.value: f"{tons.normalize():f}" for level in RulesLevel if (tons := given.pop(f"ammo_{level}", None))
        }
        given.pop("sheet_out", None)
        sheet = sheet_in(self.cleaned_data, sheet_field(unit_id))
        return UnitReport(ammo=ammo, wounds=int(given.pop("wounds", 0)), sheet=sheet, **given)

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        names = (name for place in range(self.capture_slots) if data[name := f"capture-{place}"])
        typed = (
            Capture(
                data[name],
                data[f"{name}-damage"],
                owner=data.get(owner_field(name), ""),
                sheet=sheet_in(data, sheet_field(name)),
            )
            for name in names
        )
        rows, victims = {str(unit_id): self._unit_report(unit_id) for unit_id in self.cells}, self.enemy.victims(data)
        for unit, named in Counter(victim.by for victim in victims).items():
            rows[unit] = replace(rows[unit], kills=max(rows[unit].kills, named))
        report = Report(
            holder=data["holder"],
            met=self.goal_fields.met(data),
            times=self.goal_fields.times(data),
            rows=rows,
            captures=(*self.enemy.captures(data), *typed),
            victims=victims,
            losses=self.enemy.losses(data),
            story=data["story"],
            extras={
                name: data[name]
                for name, extra in self.extras.items()
                if data.get(name) or (extra.prompted and data.get(name) == 0)
            },
            left_blank=() if self.takes_defaults else self._left_blank(),
        )
        return {"report": report}
