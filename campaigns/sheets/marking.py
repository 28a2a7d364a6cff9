"""Copying marks onto a record sheet by hand."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import UUID

from django import forms

from campaigns.core.action import action
from campaigns.core.commands import NotOpen, Visit, command
from campaigns.core.errors import NothingAsked
from campaigns.core.fields import WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.operation import Operation
from campaigns.core.rights import between_battles, require_owner
from campaigns.core.tasks import Task
from campaigns.roster.marks import as_stored, layout_for, marks_of
from campaigns.roster.models import Unit
from campaigns.roster.steps import require_serving
from campaigns.roster.views.lookup import commanded_unit
from rules.names import count, name_of, upper_first
from rules.refusal import Refusal
from rules.sheets import changes, pencil, reading, verdict
from rules.sheets.layout import Item, Layout, Location
from rules.sheets.state import Marks
from rules.units import Damage, Kind, worst
from rules.working import number

NO_SHEET = "Only a 'Mech or a vehicle with a build has a sheet to mark."


def _shots_field(item: Item) -> str:
    return f"shots_{item.key.replace(':', '_')}"


def _left(label: str, left: int, full: int) -> WholeField:
    return WholeField(label=label, max_value=full, initial=left, required=False, help_text=f"of {full}")


def _ticks(label: str, choices: list[tuple[str, str]], ticked: list[str]) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple(attrs={"layout": "grid"})
    return forms.MultipleChoiceField(label=label, choices=choices, initial=ticked, required=False, widget=widget)


@dataclass(frozen=True)
class Group:
    """The fields of one location. `ticks` are folded away until one is ticked."""

    title: str
    numbers: list[forms.BoundField]
    ticks: forms.BoundField | None


class MarksForm(ActionForm):
    """What is left of a 'Mech or a vehicle, such as `armor_lt`, `armor_lt_rear`, `structure_lt`, `hit_lt` (slots, such
    as `lt:3`) and `shots_lt_9`. A number that is left out stays as it is."""

    def __init__(self, data: Any, layout: Layout, marks: Marks) -> None:
        super().__init__(data)
        self.layout, self.began = layout, marks
        self._groups: list[tuple[str, list[str], str]] = []
        for location in layout.locations.values():
            self._add(
                upper_first(location.name), dict(self._points(location)), f"hit_{location.key}", self._slots(location)
            )
        if possible := pencil.possible_faults(layout):
            names = {key: upper_first(pencil.fault_name(layout, key)) for key in possible}
            counted = {
                key: WholeField(label=names[key], max_value=most, initial=marks.faults.get(key, 0), required=False)
                for key, most in possible.items()
                if key in pencil.COUNTED_FAULTS
            }
            once = [(key, name) for key, name in names.items() if key not in counted]
            ticked = [key for key, _ in once if key in marks.faults]
            self._add("Motive and critical damage", counted, "faults", _ticks("Other damage", once, ticked))

    def _add(self, title: str, numbers: dict[str, WholeField], name: str, ticks: forms.Field | None) -> None:
        self.fields.update(numbers)
        self.fields.update({name: ticks} if ticks else {})
        self._groups.append((title, list(numbers), name if ticks else ""))

    def _points(self, location: Location) -> Iterator[tuple[str, WholeField]]:
        layout, marks = self.layout, self.began
        for face, full in location.faces.items() if location.structure else ():
            label = "Armor" if face == location.key else "Rear armor"
            yield f"armor_{face}", _left(label, reading.armor_left(layout, marks, face), full)
        if location.structure:
            left = reading.structure_left(layout, marks, location.key)
            yield f"structure_{location.key}", _left("Structure", left, location.structure)
        for each in layout.bins:
            if each.location == location.key:
                label = f"{layout.slots[each.key].number}. {each.name}"
                yield _shots_field(each), _left(label, each.shots - marks.spent.get(each.key, 0), each.shots)

    def _slots(self, location: Location) -> forms.Field | None:
        slots = [slot for slot in location.slots if slot.takes]
        label = "Critical hits" if self.layout.kind == Kind.MECH else "Destroyed equipment"
        choices = [(slot.key, f"{slot.number}. {slot.name}") for slot in slots]
        return (
            _ticks(label, choices, [slot.key for slot in slots if reading.slot_hit(self.began, slot)])
            if slots
            else None
        )

    def groups(self) -> list[Group]:
        return [
            Group(title, [self[name] for name in names], self[ticks] if ticks else None)
            for title, names, ticks in self._groups
        ]

    def _lost(self, name: str, full: int, before: int) -> int:
        left = self.cleaned_data.get(name)
        return before if left is None else full - left

    def marks(self) -> Marks:
        """Of a valid form."""
        layout, began, data, marks = self.layout, self.began, self.cleaned_data, Marks()
        for key, location in layout.locations.items():
            for face, full in location.faces.items():
                marks.armor[face] = self._lost(f"armor_{face}", full, began.armor.get(face, 0))
            marks.structure[key] = self._lost(f"structure_{key}", location.structure, began.structure.get(key, 0))
            for slot in location.slots:
                # An armored slot's first hit has no box.
                dented = 0 if reading.slot_hit(began, slot) else began.slots.get(slot.key, 0)
                marks.slots[slot.key] = slot.takes if slot.key in data.get(f"hit_{key}", ()) else dented
        for each in layout.bins:
            marks.spent[each.key] = self._lost(_shots_field(each), each.shots, began.spent.get(each.key, 0))
        for key in pencil.COUNTED_FAULTS:
            marks.faults[key] = began.faults.get(key, 0) if data.get(key) is None else data[key]
        marks.faults.update(dict.fromkeys(data.get("faults", ()), 1))
        return pencil.kept(layout, marks)

    def arguments(self) -> dict[str, Any]:
        return {"marks": self.marks()}


def _charge_for_ammunition(op: Operation, unit: Unit, layout: Layout, old: Marks, new: Marks) -> None:
    """Marking which bins were emptied adds nothing to the tons that a report has counted, and a lost bin that has been
    rearmed since is not charged again."""
    missing, unpaid, now = (verdict.ammunition_spent(layout, each) for each in (old, old.repaired(), new))
    for level, tons in now.items():
        if (owed := tons - missing.get(level, 0) + unpaid.get(level, 0)) > unit.ammo.get(level, 0):
            op.save(unit, spent_ammo=unit.spent_ammo | as_stored({level: owed}))
            op.note(f"It needs {number(owed)} t of {name_of(level)} ammunition to rearm.")


@action("roster.marks")
def mark_unit(op: Operation, *, unit: Unit, marks: Marks) -> None:
    """Marks can raise the damage level and the ammunition to be bought. Only a repair or a GM lowers those."""
    force = between_battles(op, unit.force_id)
    require_owner(op, force, unit.owner_id, str(unit))
    require_serving(op, unit)
    if unit.troops or not (layout := layout_for(unit)):
        raise Refusal(NO_SHEET)
    old, marks = marks_of(unit), pencil.kept(layout, marks)
    if not (changed := changes.between(layout, old, marks)):
        raise NothingAsked("Change a figure or tick a box first.")
    op.outcome.notes += changed
    shown, was = verdict.level(op.rules, layout, marks), Damage(unit.damage)
    op.save(unit, marks=marks.to_json(), damage=worst(was, shown.damage))
    if unit.damage != was:
        op.note(f"Its damage level rises to {shown.damage} (was {was}): {shown.reason}.")
        op.outcome.grave_notes.append(op.outcome.notes[-1])
    elif shown.damage != was:
        op.note(f"Its damage level stays {was} until it is repaired.")
    _charge_for_ammunition(op, unit, layout, old, marks)
    op.outcome.quotes.append(unit.damage)
    op.outcome.headline = f"{count(len(changed), 'change')}, damage level {unit.damage}"
    op.record(f"{op.member} marked the record sheet of {unit}", page=unit.path)


@command("units/<uuid:unit_id>/marks/", "unit_marks", "Mark a unit's record sheet", "Units and crews", MarksForm)
def unit_marks(visit: Visit, unit_id: UUID) -> Task:
    unit = commanded_unit(visit, unit_id)
    if unit.troops or not (layout := layout_for(unit)):
        raise NotOpen(unit.path, NO_SHEET)
    return Task(
        mark_unit,
        partial(MarksForm, layout=layout, marks=marks_of(unit)),
        {"unit": unit},
        template="sheets/marking.html",
        edits=True,
        title=f"Mark the sheet of {unit}",
        intro="Enter what is left. Marks can raise its damage level, and only a repair lowers that again.",
        submit="Save the marks",
        back=unit,
        section="force",
        force=unit.force,
    )
