"""The after-battle form. Its rows are drawn as plain HTML: a widget for each cell would be ten times as slow."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from django import forms

from campaigns.battles.aftermath import bar_to_capturing
from campaigns.battles.engagement import Goal, Terms
from campaigns.battles.foe_fields import FoeFields
from campaigns.battles.foes import Foe, killer_field, taken_field
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import MOST_CAPTURES, Capture, Fate, Holder, Report, UnitReport
from campaigns.catalogue.fields import DesignField
from campaigns.core.fields import ProseField, TonsField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign
from rules.chaos.crews import DEADLY_WOUNDS
from rules.names import choices, name_of
from rules.units import Damage, Kind, RulesLevel

DAMAGE = [("", "None"), *choices(list(Damage)[1:])]
CAPTURED_DAMAGE = [("", "Choose…"), *choices(Damage)]
FATES = [
    (Fate.USUAL, "As usual"),
    (Fate.IMMOBILE, "Left immobile"),
    (Fate.RECOVERED, "Dragged clear"),
    (Fate.LOST, "Lost for good"),
]
HOLDERS = [(Holder.US, "We do"), (Holder.ENEMY, "The enemy"), (Holder.NEITHER, "Neither side")]
SPARE_CAPTURE_ROWS = 3


@dataclass(frozen=True)
class Cell:
    name: str
    label: str
    value: str
    errors: list[str]
    options: list[tuple[str, str]]
    decimal: bool


@dataclass(frozen=True)
class UnitRow:
    deployment: Deployment
    editable: bool
    damage: Cell | None
    usual: list[Cell]
    rare: list[Cell]
    # Why a file's import judged the damage as it did.
    note: str
    extras: list[forms.BoundField]

    @property
    def unfolded(self) -> bool:
        return any(cell.value or cell.errors for cell in self.rare)


@lru_cache(maxsize=256)
def _shared(kind: type[forms.Field], label: str, **options: Any) -> forms.Field:
    """Most rows ask the same things, and nothing changes an optional field, so one serves them all."""
    return kind(label=label, required=False, **options)


def _choice(label: str, options: Iterable[tuple[str, str]]) -> forms.Field:
    return _shared(forms.ChoiceField, label, choices=tuple(options))


def _count(label: str, most: int) -> forms.Field:
    return _shared(WholeField, label, max_value=most)


def _cells(
    deployment: Deployment, platoons: list[Deployment], *, gm: bool
) -> tuple[dict[str, forms.Field], dict[str, forms.Field]]:
    """The fields that most battles need for this unit, and those that few do."""
    unit, crew = deployment.unit, deployment.crew
    usual: dict[str, forms.Field] = {}
    rare: dict[str, forms.Field] = {}
    if unit.troops:
        usual["casualties"] = _count("Troopers lost", unit.strength)
    else:
        hurt = [(str(wounds), str(wounds)) for wounds in range(1, DEADLY_WOUNDS)] if crew.piloted else [("1", "Hurt")]
        usual["damage"] = _choice("Damage", DAMAGE)
        usual["wounds"] = _choice("Wounds", [("", "None"), *hurt, (str(DEADLY_WOUNDS), "Killed")])
        rare["fate"] = _choice("Fate", FATES)
    if unit.kind == Kind.BATTLE_ARMOR:
        usual["damaged_suits"] = _count("Suits damaged", unit.strength)
    usual["kills"] = _count("Kills", 99)
    if crew.edge:
        usual["edge"] = _count(f"Edge spent, of {crew.edge}", crew.edge)
    if "paramedics" in crew.specializations:
        usual["treats"] = _choice(
            "Paramedics treat", [("", "Worst hit"), *((str(p.unit_id), p.crew_name) for p in platoons)]
        )
    if unit.kind != Kind.INFANTRY or "artillerists" in crew.specializations:
        likely = RulesLevel.INTRODUCTORY if unit.rules_level == RulesLevel.INTRODUCTORY else RulesLevel.STANDARD
        for level in RulesLevel:
            label = f"{'Intro' if level == RulesLevel.INTRODUCTORY else name_of(level)} ammo, t"
            (usual if level == likely else rare)[f"ammo_{level}"] = _shared(TonsField, label, max_value=9999)
    if unit.kind != Kind.INFANTRY:
        rare["damaged_items"] = _count("Experimental items hit", 99)
    if gm:
        rare["bonus_xp"] = _count("Extra XP from the GM", 99)
    return usual, rare


def values_of(filed: Mapping[str, Any]) -> dict[str, str]:
    """A stored report, as this form would hold it."""
    values = {
        "holder": filed.get("holder"),
        "story": filed.get("story"),
        **{f"met-{place}": "on" for place in filed.get("met", ())},
        **{name: "on" if value is True else value for name, value in filed.get("extras", {}).items()},
    }
    for unit, row in filed.get("rows", {}).items():
        values |= {f"{unit}-{name}": value for name, value in row.items() if name != "ammo" and value != Damage.NONE}
        values |= {f"{unit}-ammo_{level}": tons for level, tons in row["ammo"].items()}
    captures, victims = filed.get("captures", ()), filed.get("victims", ())
    for place, capture in enumerate(each for each in captures if "foe" not in each):
        values |= {f"capture-{place}": capture["design"], f"capture-{place}-damage": capture["damage"]}
    values |= {taken_field(each["foe"]): each["damage"] for each in captures if "foe" in each}
    values |= {killer_field(victim["foe"]): victim["by"] for victim in victims}
    # A count that only repeats the names is left out, so that taking a name away takes its kill too.
    for unit, named in Counter(victim["by"] for victim in victims).items():
        if values.get(f"{unit}-kills") == named:
            del values[f"{unit}-kills"]
    return {name: str(value) for name, value in values.items() if value}


class ReportForm(ActionForm):
    """Always bound, to the draft."""

    holder = forms.ChoiceField(label="Who holds the field?", choices=HOLDERS, widget=forms.RadioSelect)
    story = ProseField(label="What happened", rows=3)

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
    ) -> None:
        super().__init__(values)
        self.enemy = enemy or FoeFields([], {}, deployments)
        self.fields.update(self.enemy.fields())
        goals = self.goals = terms.goals
        self.deployments, self.capture_slots = deployments, 0 if battle.opponent_id else MOST_CAPTURES
        self.sides = {force.pk: force.name for force in (battle.force, battle.opponent) if force and battle.opponent}
        if battle.opponent:
            self.set_choices(
                "holder", [(Holder.US, battle.force.name), (Holder.ENEMY, battle.opponent.name), HOLDERS[-1]]
            )
        self.extras = [extra.name for extra in terms.extras if gm or not extra.award]
        self.conditions = {extra.name: f"holder|{extra.holder}" for extra in terms.extras if extra.holder}
        for extra in (extra for extra in terms.extras if extra.name in self.extras):
            self.fields[extra.name] = extra.form_field()
        self.fields.update({f"met-{place}": forms.BooleanField(required=False) for place in range(len(goals))})
        platoons = [each for each in deployments if each.unit.kind == Kind.INFANTRY]
        self.cells = {
            each.unit_id: _cells(each, [p for p in platoons if p.unit.force_id == each.unit.force_id], gm=gm)
            for each in deployments
        }
        for unit_id, (usual, rare) in self.cells.items():
            self.fields.update({f"{unit_id}-{name}": field for name, field in (usual | rare).items()})
        filled = [place + 1 for place in range(self.capture_slots) if values.get(f"capture-{place}")]
        self.typed_captures = bool(filled)
        self.has_captures = bool(filled) or any(values.get(taken_field(foe.id)) for foe in self.enemy.foes)
        self.capture_rows = min(max(filled, default=0) + SPARE_CAPTURE_ROWS, self.capture_slots)
        for place in range(self.capture_slots):
            self.fields[f"capture-{place}"] = design = DesignField(label=f"Captured unit {place + 1}", required=False)
            design.bind(campaign)
            self.fields[f"capture-{place}-damage"] = _choice("Its damage", CAPTURED_DAMAGE)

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
        return self.cleaned_data

    def names_for(self, editable: set[Any]) -> list[str]:
        """The fields that someone may change who may fill in these units' rows."""
        locked = tuple(f"{unit_id}-" for unit_id in self.cells if unit_id not in editable)
        return [name for name in self.fields if not name.startswith(locked)]

    def _cell(self, name: str, field: forms.Field) -> Cell:
        options = [(str(value), label) for value, label in getattr(field, "choices", ())]
        errors = [str(error) for error in self.errors.get(name, ())]
        return Cell(name, str(field.label), self.data.get(name, ""), errors, options, isinstance(field, TonsField))

    def unit_rows(self, editable: set[Any]) -> list[UnitRow]:
        rows = []
        for each in self.deployments:
            usual, rare = (
                {name: self._cell(f"{each.unit_id}-{name}", field) for name, field in group.items()}
                for group in self.cells[each.unit_id]
            )
            damage = usual.pop("damage", None)
            note = self.data.get(f"{each.unit_id}-file", "")
            extras = [self[name] for name in self.extras if name.startswith(f"{each.unit_id}-")]
            rows.append(
                UnitRow(each, each.unit_id in editable, damage, [*usual.values()], [*rare.values()], note, extras)
            )
        return rows

    def foe_rows(self) -> list[tuple[Foe, list[Cell], list[str]]]:
        """Each enemy unit with its fields, and with what a force beside this one has claimed of it."""
        rows = []
        for foe in self.enemy.foes:
            names = [name for name in (killer_field(foe.id), taken_field(foe.id)) if name in self.fields]
            cells, claims = [self._cell(name, self.fields[name]) for name in names], self.enemy.claims_on(foe)
            if cells or claims:
                rows.append((foe, cells, claims))
        return rows

    def objectives(self) -> list[tuple[str, Goal, bool]]:
        return [(f"met-{place}", goal, bool(self.data.get(f"met-{place}"))) for place, goal in enumerate(self.goals)]

    def extra_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Those that are about no one unit, each with the condition under which it shows. An answer always shows."""
        of_units = tuple(f"{unit_id}-" for unit_id in self.cells)
        asked = (self[name] for name in self.extras if not name.startswith(of_units))
        return [(field, "" if field.value() else self.conditions.get(field.name, "")) for field in asked]

    def captures(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"capture-{place}"], self[f"capture-{place}-damage"]) for place in range(self.capture_rows)]

    def _unit_report(self, unit_id: Any) -> UnitReport:
        usual, rare = self.cells[unit_id]
        given = {name: value for name in usual | rare if (value := self.cleaned_data[f"{unit_id}-{name}"])}
        ammo = {
            level.value: f"{tons.normalize():f}" for level in RulesLevel if (tons := given.pop(f"ammo_{level}", None))
        }
        return UnitReport(ammo=ammo, wounds=int(given.pop("wounds", 0)), **given)

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        places = (place for place in range(self.capture_slots) if data[f"capture-{place}"])
        typed = (Capture(data[f"capture-{place}"], data[f"capture-{place}-damage"]) for place in places)
        rows, victims = {str(unit_id): self._unit_report(unit_id) for unit_id in self.cells}, self.enemy.victims(data)
        for unit, named in Counter(victim.by for victim in victims).items():
            rows[unit] = replace(rows[unit], kills=max(rows[unit].kills, named))
        report = Report(
            holder=data["holder"],
            met=tuple(place for place in range(len(self.goals)) if data[f"met-{place}"]),
            rows=rows,
            captures=(*self.enemy.captures(data), *typed),
            victims=victims,
            story=data["story"],
            extras={name: data[name] for name in self.extras if data[name]},
        )
        return {"report": report}
