"""The squad builder's forms."""

from typing import Any

from django import forms

from campaigns.core.fields import LineField, RowField, RowsField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Force
from campaigns.roster.models import Unit
from campaigns.squads.actions import MOST_SOLDIERS
from campaigns.squads.models import Soldier, Squad
from rules.ambush.kit import BEST_SKILL, Kit
from rules.ambush.patterns import PATTERNS
from rules.ambush.weapons import AMMUNITION, ARMS, BLADES, CLIPS, GEAR, GRENADES, JETPACKS, MISSILES, NAMES, Armor
from rules.names import count
from rules.ruleset import Ruleset
from rules.working import signed

MOST_ROUNDS = 30


def skill_field(label: str = "Weapon skill") -> forms.TypedChoiceField:
    skills = [(skill, signed(skill)) for skill in range(BEST_SKILL, -BEST_SKILL - 1, -1)]
    return forms.TypedChoiceField(label=label, choices=skills, coerce=int, initial=0)


def armor_field(label: str = "Armor") -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=[(each.value, each.label) for each in Armor], coerce=Armor)


def round_label(key: str) -> str:
    return "Spare clips or batteries" if key == CLIPS else NAMES[key].rpartition(" ")[0]


class SquadForm(ActionForm):
    name = LineField(label="Name", max_length=60)
    source = RowField(
        label="Belongs to",
        required=False,
        help_text="A squad drawn from an infantry unit sends its casualties to the report of that unit's battle.",
    )
    pattern = forms.ChoiceField(
        label="Start from",
        choices=[*((key, label) for key, (label, _) in PATTERNS.items()), ("", "Nobody: I will add each soldier")],
        required=False,
        widget=forms.RadioSelect(attrs={"layout": "rows"}),
    )

    def __init__(self, data: Any, sources: list[Force | Unit], squad: Squad | None = None, start: str = "") -> None:
        initial = {"name": squad.name, "source": squad.unit_id or squad.force_id} if squad else {"source": start}
        super().__init__(data, initial={"pattern": "rifle", **initial})
        self.offer("source", sources, blank="No force: a one-off, or the GM's", label=self._label)
        if squad:
            self.drop("pattern")

    @staticmethod
    def _label(source: Force | Unit) -> str:
        if isinstance(source, Force):
            return source.name
        return f"{source.force}: {source.crew or source}, {count(source.strength, 'trooper')}"


def _priced(rules: Ruleset, key: str, name: str) -> str:
    nouns = {"weapon_points": ("point", ""), "bonus_points": ("bonus point", ""), "port_boxes": ("box", "boxes")}
    figures = ((rules.figures.get(f"ambush.{table}.{key}"), noun) for table, noun in nouns.items())
    costs = [f"{figure} {count(int(figure), *noun).partition(' ')[2]}" for figure, noun in figures if figure]
    return f"{name}\n({', '.join(costs)})" if costs else name


class SoldierForm(ActionForm):
    name = LineField(label="Name", max_length=44, initial="Trooper")
    copies = WholeField(label="How many like this", min_value=1, max_value=MOST_SOLDIERS, initial=1)
    skill = skill_field()
    armor = armor_field()
    jetpack = forms.ChoiceField(label="Jetpack", required=False)
    weapons = forms.MultipleChoiceField(
        label="Weapons", required=False, widget=forms.CheckboxSelectMultiple(attrs={"layout": "kit"})
    )
    blade = forms.ChoiceField(label="Assault weapon")
    gear = forms.MultipleChoiceField(
        label="Equipment", required=False, widget=forms.CheckboxSelectMultiple(attrs={"layout": "kit"})
    )
    movement = WholeField(label="Movement allowance", max_value=99, required=False)
    initiative = WholeField(label="Initiative", max_value=99, required=False)

    def __init__(self, data: Any, rules: Ruleset, soldier: Soldier | None = None) -> None:
        kit = soldier.kit if soldier else Kit()
        super().__init__(
            data, initial={**kit.to_json(), **kit.ammunition, **({"name": soldier.name} if soldier else {})}
        )
        for name, keys in (("weapons", ARMS), ("blade", BLADES), ("gear", GEAR)):
            self.set_choices(name, [(key, _priced(rules, key, NAMES[key])) for key in keys])
        self.set_choices("jetpack", [("", "None"), *((key, _priced(rules, key, NAMES[key])) for key in JETPACKS)])
        self.set_choices("armor", [(each.value, _priced(rules, each, each.label)) for each in Armor])
        for key in AMMUNITION:
            self.fields[key] = WholeField(label=round_label(key), max_value=MOST_ROUNDS, required=False)
        if soldier:
            self.drop("copies")
        else:
            # Leaves room for a number after it.
            self.fields["name"] = LineField(label="Name", max_length=40, initial="Trooper")

    def racks(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """Grenades and missiles, and whether to show each unfolded."""
        groups = {"Grenades": [self[key] for key in GRENADES], "Missiles": [self[key] for key in MISSILES]}
        return [(name, rack, any(each.value() or each.errors for each in rack)) for name, rack in groups.items()]

    def arguments(self) -> dict[str, Any]:
        data = super().arguments()
        ammunition = {key: many for key in AMMUNITION if (many := data.pop(key))}
        lists: dict[str, Any] = {name: tuple(dict.fromkeys(data.pop(name))) for name in ("weapons", "gear")}
        rest = {name: data.pop(name) for name in ("skill", "armor", "jetpack", "blade", "movement", "initiative")}
        return {**data, "kit": Kit(ammunition=ammunition, **lists, **rest)}


class JoinForm(ActionForm):
    squads = RowsField(label="Squads", widget=forms.CheckboxSelectMultiple(attrs={"layout": "rows"}))

    def __init__(self, data: Any, squads: list[Squad], start: list[str] | None = None) -> None:
        super().__init__(data, initial={"squads": start or []})
        self.offer("squads", squads, label=lambda squad: f"{squad} ({squad.force or squad.owner})")


class FirefightForm(JoinForm):
    name = LineField(label="Name", required=False, help_text="Left empty, it is named after its squads.")
    practice = forms.BooleanField(label="Practice: casualties go into no report", required=False)
