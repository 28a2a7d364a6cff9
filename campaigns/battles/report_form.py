"""The after-battle form."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

from django import forms

from campaigns.battles.aftermath import bar_to_capturing
from campaigns.battles.engagement import Goal, Terms
from campaigns.battles.foe_fields import GONE, FoeFields
from campaigns.battles.foes import Foe, killer_field, owner_field, taken_field
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import MOST_CAPTURES, Capture, Fate, Holder, Report, UnitReport
from campaigns.catalogue.fields import DesignField
from campaigns.core.fields import ProseField, TonsField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign, Member
from campaigns.roster.models import Unit
from rules.chaos.crews import DEADLY_WOUNDS
from rules.names import choices, lower_first, name_of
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
# A unit's field that holds the tons of ammunition that someone has said are right, although they look too many.
AMMO_CHECKED = "ammo_checked"


@dataclass(frozen=True)
class Cell:
    name: str
    label: str
    value: str
    errors: list[str]
    options: list[tuple[str, str]]
    decimal: bool = False
    narrow: bool = False

    @property
    def answer(self) -> str:
        return dict(self.options).get(self.value, self.value)


def _summary(cells: Iterable[Cell]) -> str:
    """What a closed row says. `battles.js` keeps it up to date in the same words."""
    return " · ".join(f"{cell.label}: {cell.answer}" for cell in cells if cell.value)


@dataclass(frozen=True)
class UnitRow:
    deployment: Deployment
    editable: bool
    damage: Cell | None
    usual: list[Cell]
    rare: list[Cell]
    # Why a file's import judged the damage as it did.
    note: str
    # What the table could not fill in.
    queries: list[str]
    # The engagement's questions about the unit: those with choices, and the rest, each with its condition.
    extras: list[forms.BoundField]
    rare_extras: list[tuple[forms.BoundField, str]]

    @property
    def unfolded(self) -> bool:
        answered = any(field.value() or field.errors for field, _ in self.rare_extras)
        return answered or any(cell.value or cell.errors for cell in self.rare)

    @property
    def cells(self) -> list[Cell]:
        return [*filter(None, [self.damage]), *self.usual, *self.rare]

    @property
    def summary(self) -> str:
        return _summary(self.cells)

    @property
    def needs_attention(self) -> bool:
        unanswered = any(field.errors or not field.value() for field in self.extras)
        faulty = any(cell.errors for cell in self.cells) or any(field.errors for field, _ in self.rare_extras)
        return bool(self.queries or self.note) or (self.editable and unanswered) or faulty


@dataclass(frozen=True)
class FoeRow:
    """`claims` are what a force beside this one has been credited with."""

    foe: Foe
    cells: list[Cell]
    claims: list[str]

    @property
    def summary(self) -> str:
        return _summary(cell for cell in self.cells if not cell.name.endswith("-owner"))

    @property
    def needs_attention(self) -> bool:
        return any(cell.errors for cell in self.cells)


@lru_cache(maxsize=256)
def _shared(kind: type[forms.Field], label: str, **options: Any) -> forms.Field:
    """Most rows ask the same things, and nothing changes an optional field, so one serves them all."""
    return kind(label=label, required=False, **options)


def _choice(label: str, options: Iterable[tuple[str, str]]) -> forms.Field:
    return _shared(forms.ChoiceField, label, choices=tuple(options))


def _count(label: str, most: int) -> forms.Field:
    return _shared(WholeField, label, max_value=most)


def _cells(
    deployment: Deployment, platoons: list[Deployment], *, gm: bool, ask_wounds: bool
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
        unhurt = [("", "Choose…"), ("0", "None")] if ask_wounds else [("", "None")]
        usual["wounds"] = _choice("Wounds", [*unhurt, *hurt, (str(DEADLY_WOUNDS), "Killed")])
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


def awaited_key(unit_id: object) -> str:
    """Under this key, a draft says why the unit's row is not known yet. Only its own side can file meanwhile."""
    return f"awaited-{unit_id}"


def asked_key(unit_id: object) -> str:
    """Under this key, a draft says why the unit's wounds must be answered."""
    return f"asked-{unit_id}"


def likely_ammo(unit: Unit) -> Decimal:
    """Hardly any design carries more than a quarter of its weight in ammunition."""
    return max(Decimal(unit.tons) / 4, Decimal(3))


def values_of(filed: Mapping[str, Any]) -> dict[str, str]:
    """A stored report, as this form would hold it."""
    values = {
        "holder": filed.get("holder"),
        "story": filed.get("story"),
        **{f"met-{place}": "on" for place in filed.get("met", ())},
        **{name: "on" if value is True else str(value) for name, value in filed.get("extras", {}).items()},
    }
    for unit, row in filed.get("rows", {}).items():
        values |= {f"{unit}-{name}": value for name, value in row.items() if name != "ammo" and value != Damage.NONE}
        values |= {f"{unit}-ammo_{level}": tons for level, tons in row["ammo"].items()}
    captures, victims = filed.get("captures", ()), filed.get("victims", ())
    for place, capture in enumerate(each for each in captures if "foe" not in each):
        values |= {f"capture-{place}": capture["design"], f"capture-{place}-damage": capture["damage"]}
        values[owner_field(f"capture-{place}")] = capture.get("owner")
    for name, capture in ((taken_field(each["foe"]), each) for each in captures if "foe" in each):
        values |= {name: capture["damage"], owner_field(name): capture.get("owner")}
    values |= {killer_field(victim["foe"]): victim["by"] for victim in victims}
    # A count that only repeats the names is left out, so that taking a name away takes its kill too.
    for unit, named in Counter(victim["by"] for victim in victims).items():
        if values.get(f"{unit}-kills") == named:
            del values[f"{unit}-kills"]
    return {name: str(value) for name, value in values.items() if value}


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
        self.fields.update(self.enemy.fields())
        goals = self.goals = terms.goals
        self.deployments, self.capture_slots = deployments, 0 if battle.opponent_id else MOST_CAPTURES
        self.sides = {force.pk: force.name for force in (battle.force, battle.opponent) if force and battle.opponent}
        if battle.opponent:
            self.set_choices(
                "holder", [(Holder.US, battle.force.name), (Holder.ENEMY, battle.opponent.name), HOLDERS[-1]]
            )
        self.extras = {extra.name: extra for extra in terms.extras if gm or not extra.for_gm}
        self.fields.update({name: extra.form_field() for name, extra in self.extras.items()})
        conditions = {name: extra.when for name, extra in self.extras.items() if extra.when}
        self.shown_when = {name: (on, str(place), *[""] * (not place)) for name, (on, place) in conditions.items()}
        for place, goal in enumerate(goals):
            self.fields[f"met-{place}"] = forms.BooleanField(label=goal.name, required=False)
        platoons = [each for each in deployments if each.unit.kind == Kind.INFANTRY]
        self.cells = {
            each.unit_id: _cells(
                each,
                [p for p in platoons if p.unit.force_id == each.unit.force_id],
                gm=gm,
                ask_wounds=asked_key(each.unit_id) in values,
            )
            for each in deployments
        }
        for unit_id, (usual, rare) in self.cells.items():
            self.fields.update({f"{unit_id}-{name}": field for name, field in (usual | rare).items()})
            if "ammo_standard" in usual | rare:
                self.fields[f"{unit_id}-{AMMO_CHECKED}"] = _shared(forms.CharField, "Ammunition checked, t")
        filled = [place + 1 for place in range(self.capture_slots) if values.get(f"capture-{place}")]
        self.typed_captures = bool(filled)
        self.has_captures = bool(filled) or any(values.get(taken_field(foe.id)) for foe in self.enemy.foes)
        self.capture_rows = min(max(filled, default=0) + SPARE_CAPTURE_ROWS, self.capture_slots)
        for place in range(self.capture_slots):
            self.fields[f"capture-{place}"] = design = DesignField(label=f"Captured unit {place + 1}", required=False)
            design.bind(campaign)
            self.fields[f"capture-{place}-damage"] = _choice("Its damage", CAPTURED_DAMAGE)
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
        options = {str(key): str(label) for key, label in getattr(field, "choices", ())}
        return options.get(value, value) if value else "nothing"

    def names_for(self, editable: set[Any]) -> list[str]:
        """The fields that someone may change who may fill in these units' rows."""
        locked = tuple(f"{unit_id}-" for unit_id in self.cells if unit_id not in editable)
        return [name for name in self.fields if not name.startswith(locked)]

    def _cell(self, name: str, field: forms.Field) -> Cell:
        options = [(str(value), label) for value, label in getattr(field, "choices", ())]
        errors = [str(error) for error in self.errors.get(name, ())]
        decimal, narrow = isinstance(field, TonsField), name.endswith("-wounds")
        return Cell(name, str(field.label), self.data.get(name, ""), errors, options, decimal, narrow)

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
        options = [("", "Not checked"), (tons, f"Yes, it spent {tons} t")]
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
            rows.append(
                UnitRow(each, each.unit_id in editable, damage, cells, [*rare.values()], note, queries, extras, ticks)
            )
        return rows

    def foe_rows(self) -> list[FoeRow]:
        rows = []
        for foe in self.enemy.foes:
            names = [name for name in (killer_field(foe.id), taken_field(foe.id)) if name in self.fields]
            cells, claims = [self._cell(name, self.fields[name]) for name in names], self.enemy.claims_on(foe)
            cells += self._owner_cells(taken_field(foe.id))
            if cells or claims:
                rows.append(FoeRow(foe, cells, claims))
        return rows

    def objectives(self) -> list[tuple[str, Goal, bool]]:
        return [(f"met-{place}", goal, bool(self.data.get(f"met-{place}"))) for place, goal in enumerate(self.goals)]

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

    def captures(self) -> list[tuple[forms.BoundField, forms.BoundField, list[Cell]]]:
        names = (f"capture-{place}" for place in range(self.capture_rows))
        return [(self[name], self[f"{name}-damage"], self._owner_cells(name)) for name in names]

    def _unit_report(self, unit_id: Any) -> UnitReport:
        usual, rare = self.cells[unit_id]
        given = {name: value for name in usual | rare if (value := self.cleaned_data[f"{unit_id}-{name}"])}
        ammo = {
            level.value: f"{tons.normalize():f}" for level in RulesLevel if (tons := given.pop(f"ammo_{level}", None))
        }
        return UnitReport(ammo=ammo, wounds=int(given.pop("wounds", 0)), **given)

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        names = (name for place in range(self.capture_slots) if data[name := f"capture-{place}"])
        typed = (Capture(data[name], data[f"{name}-damage"], owner=data.get(owner_field(name), "")) for name in names)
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
            extras={
                name: data[name]
                for name, extra in self.extras.items()
                if data.get(name) or (extra.prompted and data.get(name) == 0)
            },
            left_blank=() if self.takes_defaults else self._left_blank(),
        )
        return {"report": report}
