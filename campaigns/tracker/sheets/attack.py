"""An attack from one sheet to another: its to-hit number, and the rolls that put it on the target."""

from functools import lru_cache
from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.core.fields import WholeField
from campaigns.tracker.cards import Card
from campaigns.tracker.helper_forms import Helper
from campaigns.tracker.pending import PendingTap, Result, Verb
from campaigns.tracker.sheets.marking import Marking, sheet_of
from campaigns.tracker.sheets.trail import SheetInPlay
from campaigns.tracker.table import TrackerState
from rules.dice import chance_of
from rules.names import choices
from rules.refusal import Refusal
from rules.sheets import aiming, play
from rules.sheets.acts import Act, Attack, Fire, Pilot, Set
from rules.sheets.state import Side, Table
from rules.working import Worked, nearest

Choices = tuple[tuple[str, tuple[tuple[str, str], ...]], ...]
MOST_ON_2D6 = 12


def _count(label: str) -> WholeField:
    return WholeField(label=label, max_value=99, required=False)


class AttackForm(Helper):
    verb, title, submit, dice = "attack", "Attack", "Attack", "2d6 to hit"
    about = "Skill, movement, heat and damage come from the two sheets. A hit is rolled onto the target's sheet."

    weapon = forms.ChoiceField(label="Weapon or blow")
    target = forms.ChoiceField(label="Target")
    distance = WholeField(label="Hexes away", min_value=1, max_value=99)
    moved = _count("Hexes that it moved")
    light_woods = _count("Light woods")
    heavy_woods = _count("Heavy woods")
    facing = forms.ChoiceField(label="Hit on its", choices=choices(Side), required=False, initial=Side.FRONT.value)
    other = WholeField(label="Other modifiers", min_value=-20, max_value=20, required=False)
    jumped = forms.BooleanField(label="It jumped", required=False)
    partial_cover = forms.BooleanField(label="It has partial cover", required=False)
    anti_missile = forms.BooleanField(label="Its anti-missile system fires", required=False)


@lru_cache(maxsize=200)
def _weapons(key: str, held: SheetInPlay) -> tuple[tuple[str, str], ...]:
    places = held.layout.locations
    named = [
        (each.key, f"{each.name}, {places[each.location].short}{' rear' * each.rear}") for each in held.layout.weapons
    ]
    named += [(blow.key, blow.name) for blow in aiming.blows(held.layout, held.start)]
    return tuple((f"{key} {weapon}", name) for weapon, name in named)


def attack_choices(table: TrackerState) -> tuple[Choices, Choices]:
    """Weapons by their unit, and targets by their side. An attack names both units to everyone, so one that is hidden
    from anyone makes none."""
    public = [card for card in table.cards.values() if card.sheet and card.public and not table.bar_to_marking(card)]
    weapons = ((str(card), _weapons(card.key, sheet_of(card))) for card in public)
    targets = (
        (name, tuple((card.key, str(card)) for card in public if card.piece.side == side))
        for side, name in table.scene.names.items()
    )
    return tuple(each for each in weapons if each[1]), tuple(each for each in targets if each[1])


def offer_choices(form: AttackForm, weapons: Choices, targets: Choices) -> AttackForm:
    for name, groups in (("weapon", weapons), ("target", targets)):
        options: list[Any] = [("", "Choose…"), *groups]
        form.set_choices(name, options)
    return form


def _aim(target: SheetInPlay, asked: dict[str, Any]) -> aiming.Aim:
    aim = aiming.aim_at(target.layout, target.sheet, asked["distance"])
    return replace(
        aim,
        target_hexes=aim.target_hexes if asked["moved"] is None else asked["moved"],
        target_jumped=aim.target_jumped or asked["jumped"],
        partial_cover=asked["partial_cover"],
        **{name: asked[name] or 0 for name in ("light_woods", "heavy_woods", "other")},
    )


class _Shot:
    """What an attack needs and does, and what it costs its attacker."""

    def __init__(self, attacker: Card, key: str, aim: aiming.Aim, asked: dict[str, Any]) -> None:
        layout, sheet, side = sheet_of(attacker).layout, sheet_of(attacker).sheet, Side(asked["facing"] or Side.FRONT)
        self.key, self.jams_on = key, 0
        self.on_a_hit: tuple[Act, ...] = ()
        self.on_a_miss: tuple[Act, ...] = ()
        self.needs: Worked
        self.attack: Attack
        if (weapon := layout.items.get(key)) and weapon.weapon:
            if key not in sheet.fired:
                sheet = play.apply(layout, sheet, Fire(key), "")
                self.on_a_hit = (Fire(key),)
                self.on_a_miss = () if "streak" in weapon.flags else self.on_a_hit
            modifier = aiming.ANTI_MISSILE * (asked["anti_missile"] and "missile" in weapon.flags)
            self.name, self.needs = weapon.name, aiming.to_hit(layout, sheet, key, aim)
            self.attack = aiming.attack_of(layout, sheet, key, aim.distance, side, modifier)
            self.jams_on = aiming.jams_on(weapon, sheet.fired[key].shots)
        elif not (blow := next((each for each in aiming.blows(layout, sheet) if each.key == key), None)):
            raise Refusal(f"{attacker} can no longer make that attack.", field="weapon")
        elif aim.distance > 1:
            raise Refusal("A physical attack reaches the next hex only.", field="distance")
        else:
            self.name, self.needs, self.attack = blow.name, blow.to_hit(sheet, aim), blow.attack(side)
            self.on_a_miss = (Pilot(),) * (blow.table == Table.KICK)


def attack(tap: PendingTap) -> Result:
    asked = tap.form(offer_choices(AttackForm(tap.sent), *attack_choices(tap.table)))
    shooter, key = asked["weapon"].split()
    if shooter == asked["target"]:
        raise Refusal("A unit cannot attack itself.", field="target")
    attacker, target = tap.card(shooter), tap.card(asked["target"])
    shot = _Shot(attacker, key, _aim(sheet_of(target), asked), asked)
    if (needs := shot.needs.whole) > MOST_ON_2D6:
        raise Refusal(f"That would need {needs}, which two dice cannot roll.")
    worked = shot.needs.titled(f"{attacker.piece.name}, {shot.name}: to hit")
    tap.workings.append(worked.note(f"A chance of {nearest(chance_of(needs) * 100)}%"))
    marking = Marking(tap, target)
    roll = sum(marking.faces(f"to hit with the {shot.name} of {attacker}"))
    if roll >= needs:
        marking.place(shot.attack)
    jams = (Set("state", 1, f"jam:{key}"),) * (roll <= shot.jams_on)
    result = f"{roll} against {needs}+, {'a hit' if roll >= needs else 'a miss'}{', and it jams' * len(jams)}"
    words = marking.words(f"{attacker}, {shot.name} at {target}: {result}")
    return marking.event(shooter, (shot.on_a_hit if roll >= needs else shot.on_a_miss) + jams), words


VERB = Verb(attack, form=AttackForm)
