"""The forms of a firefight."""

import re
from dataclasses import fields
from typing import Any

from django import forms

from campaigns.core.fields import LineField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign
from campaigns.squads.attacking import Order, Outsider
from campaigns.squads.forms import MOST_ROUNDS, armor_field, skill_field
from campaigns.squads.scene import Scene
from rules.ambush.chances import STANCES, TERRAINS, VEHICLES, Aim, Target
from rules.ambush.damage import MALFUNCTIONS
from rules.ambush.soldiers import CONDITIONS, Fighter, Health, State
from rules.ambush.weapons import AMMUNITION, ARMS, AUTOMEDIC, BLADES, GRENADES, GUNS, MISSILES, NAMES, WEAPONS

UNLISTED, BARE_HEX = "unlisted", "hex"
LOBBED = (*GRENADES, *MISSILES)
# What the next attack does not start from.
ONE_SHOT = ("faces", "landed", "where", "charge", "stance", "hexes_flown", "their_wounds")
GONE = "soldier is dead, or not in this firefight"
STANCE_CHOICES = [(each.value, each.title()) for each in STANCES]


class FacesField(LineField):
    """Real ten-sided dice: a digit for each."""

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})
        super().__init__(max_length=4000, required=False, widget=widget, **kwargs)

    def clean(self, value: Any) -> tuple[int, ...]:
        digits = re.sub(r"[ ,]", "", super().clean(value))
        if not re.fullmatch(r"[0-9]*", digits):
            raise forms.ValidationError("Type one digit, 0 to 9, for each die.")
        return tuple(map(int, digits))


def _flag(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def _ticks(label: str, choices: Any, layout: str = "chips") -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple(attrs={"layout": layout})
    return forms.MultipleChoiceField(label=label, choices=list(choices), required=False, widget=widget)


def _when(field: str, values: Any, *names: str) -> dict[str, tuple[str, ...]]:
    return dict.fromkeys(names, (field, *values))


class AttackForm(ActionForm):
    """For a soldier of the firefight, or with no `attacker`, for anyone else."""

    who = LineField(label="Who attacks", max_length=44, initial="The enemy")
    skill = skill_field()
    armor = armor_field()
    wounded = _flag("Wounded")
    autoranger = _flag("Has an autoranger")
    weapon = forms.ChoiceField(label="Weapon")
    landed = _flag("It has hit already, as a scattered grenade does: roll only for damage")
    target = forms.ChoiceField(label="Target")
    their_armor = armor_field("Their armor")
    their_skill = skill_field("Their weapon skill")
    their_number = WholeField(label="How many in the hex", min_value=1, max_value=12, initial=1)
    their_wounds = _flag("Wounded already")
    others = _ticks("Others in that hex", (), "kit")
    snap = forms.ChoiceField(
        label="Fire", choices=[("", "Aimed"), ("on", "Snap, twice a round")], required=False, widget=forms.RadioSelect
    )
    hexes = WholeField(label="Range, in hexes", max_value=9999, required=False)
    stance = forms.ChoiceField(label="Target's stance", choices=[("", "As recorded"), *STANCE_CHOICES], required=False)
    terrain = forms.ChoiceField(label="Target's terrain", choices=list(TERRAINS.items()))
    charge = _flag("Charging")
    far_aperture = _flag("Through an aperture that is not adjacent")
    unseen = _flag("Into a hex that is out of sight")
    where = LineField(label="Which hex, for the map", max_length=40, required=False)
    smoke = WholeField(label="Hexes of smoke", max_value=99, required=False)
    hexes_flown = WholeField(label="Hexes the target flew", max_value=99, required=False)
    beside_vehicle = _flag("The target shares an open hex with a vehicle")
    in_small_vehicle = _flag("The soldier is in a small vehicle")
    distortion = _flag("Through or into a distortion field")
    other = WholeField(label="Any other modifier", min_value=-20, max_value=20, required=False)
    dice = forms.ChoiceField(
        label="Dice",
        choices=[("server", "Roll for me"), ("typed", "I roll real dice")],
        initial="server",
        required=False,
        widget=forms.RadioSelect,
    )
    faces = FacesField(
        label="The dice, in order", help_text="A digit for each ten-sided die. The odds say what is next."
    )

    RARE = ("smoke", "hexes_flown", "other", "beside_vehicle", "in_small_vehicle", "distortion")
    shown_when = {
        **_when("weapon", GUNS, "snap", "stance", "terrain", *(name for name in RARE if name != "other")),
        **_when("weapon", (*GUNS, *LOBBED), "hexes"),
        **_when("weapon", LOBBED, "far_aperture", "unseen"),
        **_when("weapon", BLADES, "charge", "armor"),
        **_when("weapon", [key for key, each in WEAPONS.items() if each.automatic or each.lobbed], "others"),
        **_when("weapon", [key for key, each in WEAPONS.items() if each.leaves], "where"),
        **_when("target", [UNLISTED], "their_armor", "their_skill", "their_number", "their_wounds"),
        **_when("dice", ["typed"], "faces"),
    }

    def __init__(
        self, data: Any, campaign: Campaign, scene: Scene, attacker: Fighter | None, initial: dict[str, Any]
    ) -> None:
        arsenal = attacker.arsenal if attacker else list(WEAPONS)
        weapon = initial.get("weapon") if initial.get("weapon") in arsenal else arsenal[0]
        super().__init__(data, initial={"snap": "", **initial, "weapon": weapon})
        self.attacker = attacker
        if attacker:
            self.drop("who", "skill", "armor", "wounded", "autoranger", "landed")
            self.fields["weapon"].widget = forms.RadioSelect()
        self.set_choices("weapon", [(key, self._weapon_label(key)) for key in arsenal])
        own = scene.side_of(attacker) if attacker else None
        sides = sorted(scene.sides, key=lambda side: side is own)
        living = [(side, [each for each in side.fighters if not each.dead]) for side in sides]
        groups: list[Any] = [
            (side.fielded.name, [(each.id, self._target_label(each)) for each in alive if each != attacker])
            for side, alive in living
        ]
        things = [(each.value, f"A {each.label}") for each in (*VEHICLES, Target.WALL)]
        rest = ("On no sheet", [(UNLISTED, "A soldier"), *things, (BARE_HEX, "A hex, with a grenade or missile")])
        groups.insert(len(groups) - bool(own), rest)
        self.set_choices("target", [("", "Choose…"), *(group for group in groups if group[1])])
        self.set_choices("others", [(each.id, each.name) for _, alive in living for each in alive])
        for name, gone in (("weapon", "weapon is no longer at hand"), ("target", GONE), ("others", GONE)):
            self.fields[name].error_messages["invalid_choice"] = f"That {gone}. Choose again."
        if not campaign.typed_dice:
            self.drop("dice", "faces")

    def _weapon_label(self, key: str) -> str:
        if not self.attacker:
            return NAMES[key]
        state = self.attacker.state
        trouble = ", jammed" if key in state.jammed else ", empty" if key in state.empty else ""
        return NAMES[key] + (f" × {state.carried[key]}" if key in LOBBED else trouble)

    @staticmethod
    def _target_label(fighter: Fighter) -> str:
        condition = fighter.down or "wounded" * fighter.wounded
        return " · ".join(filter(None, [fighter.name, fighter.kit.armor.label, fighter.state.stance, condition]))

    def parts(self) -> dict[str, Any]:
        """Each field by name, with the condition under which it shows."""
        return {field.name: {"field": field, "when": when} for field, when in self.laid_out()}

    def rare_in_use(self) -> bool:
        return any(self[name].value() or self[name].errors for name in self.RARE)

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if self.matters("hexes") and data.get("hexes", 0) is None and not data.get("landed"):
            self.add_error("hexes", "The range is missing.")
        return data

    def _targets(self) -> tuple[str | Outsider, ...]:
        data, weapon = self.cleaned_data, WEAPONS[self.cleaned_data["weapon"]]
        others: tuple[str, ...] = tuple(data.get("others", ()))
        if data["target"] == UNLISTED:
            many = data["their_number"] if self.matters("others") else 1
            names = [f"Target {place + 1}" for place in range(many)] if many > 1 else ["Target"]
            return (
                *(Outsider(n, data["their_skill"], data["their_armor"], data["their_wounds"]) for n in names),
                *others,
            )
        if data["target"] in (BARE_HEX, *Target):
            return others if weapon.lobbed else ()
        return (data["target"], *others)

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        seen = {each.name: data[each.name] for each in fields(Aim) if data.get(each.name)}
        seen["target"] = Target(data["target"]) if data["target"] in list(Target) else Target.STANDING
        seen["snap"] = bool(data.get("snap"))
        traits = {name: data[name] for name in ("skill", "armor", "wounded", "autoranger") if name in data}
        order = Order(
            by=self.attacker.id if self.attacker else Outsider(data["who"], **traits),
            weapon=data["weapon"],
            aim=Aim(**seen),
            targets=self._targets(),
            stance=Target(data["stance"]) if data.get("stance") else None,
            landed=data.get("landed", False),
            where=data.get("where", ""),
            asked={name: value for name, value in data.items() if value not in (None, "") and name not in ONE_SHOT},
        )
        return {"order": order, "faces": data["faces"] if data.get("dice") == "typed" else None}


class StateForm(ActionForm):
    health = forms.ChoiceField(
        label="Health", choices=[(each.value, each.title()) for each in Health], widget=forms.RadioSelect
    )
    stance = forms.ChoiceField(label="Stance", choices=STANCE_CHOICES, widget=forms.RadioSelect)
    conditions = _ticks("Conditions", CONDITIONS.items())
    malfunctions = _ticks("Armor malfunctions", [(each, each.title()) for each in MALFUNCTIONS])
    jammed = _ticks("Jammed", ())
    empty = _ticks("Empty, or not prepared", ())
    note = LineField(label="Note", max_length=120, required=False, help_text="Such as what a panic makes them do.")

    def __init__(self, data: Any, fighter: Fighter) -> None:
        state = fighter.state
        super().__init__(data, initial={**state.to_json(), **state.carried})
        for name, keys in (("jammed", GUNS), ("empty", ARMS)):
            self.set_choices(name, [(key, NAMES[key]) for key in keys if fighter.has(key)])
            if not any(map(fighter.has, keys)):
                self.drop(name)
        self.items = list({**State.fresh(fighter.kit).carried, **state.carried})
        for key in (*ARMS, *AMMUNITION, AUTOMEDIC):
            self.fields[key] = WholeField(
                label=NAMES[key], max_value=MOST_ROUNDS if key in AMMUNITION else 1, required=False
            )

    def facts(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in NAMES]

    def issued(self) -> list[forms.BoundField]:
        return [self[key] for key in self.items]

    def unissued(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in NAMES and field.name not in self.items]

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        sets: dict[str, Any] = {
            name: frozenset(data.get(name, ())) for name in ("conditions", "malfunctions", "jammed", "empty")
        }
        state = State(Health(data["health"]), Target(data["stance"]), note=data["note"], **sets)
        return {"state": state.holding({key: many for key, many in data.items() if key in NAMES and many})}


class NoteForm(ActionForm):
    text = LineField(label="What happened", max_length=300, help_text="Vehicle damage, a move, a panic, a ruling.")
    on_map = _flag("Keep it under “On the map” until it is cleared")
