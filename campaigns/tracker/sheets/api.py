"""A record sheet, as the API gives it."""

from typing import Any

from rest_framework.serializers import CharField, DictField, IntegerField, Serializer

from campaigns.core.api.shapes import shape
from campaigns.tracker.sheets.trail import SheetInPlay
from rules.sheets import heat, movement, reading, rolls


def _counts(help_text: str) -> DictField:
    return DictField(child=IntegerField(), help_text=help_text)


class SheetOut(Serializer[Any]):
    armor = _counts("Left, by face.")
    structure = _counts("Left, by location.")
    slots = _counts("Critical hits, by slot.")
    shots = _counts("Left, by bin.")
    faults = _counts("A vehicle's lasting damage.")
    states = _counts("Such as `prone` and `shutdown`.")
    weapons = DictField(child=CharField(), help_text="Their names, by key.")
    fired = _counts("This turn's shots, by weapon.")
    movement = _counts("The `walk`, `run` and `jump` that are left.")
    heat = IntegerField()
    heat_after = IntegerField(help_text="When this turn ends, as things stand.")
    due = shape(
        "DueRoll",
        key=CharField(),
        question=CharField(),
        dice=IntegerField(help_text="How many d6 it takes, or 0 for one of the `choices`."),
        target=IntegerField(allow_null=True),
        choices=DictField(child=CharField()),
    )(many=True)

    def to_representation(self, instance: SheetInPlay) -> dict[str, Any]:
        layout, sheet, marks = instance.layout, instance.sheet, instance.sheet.marks
        left, places = movement.movement(layout, sheet), [each for each in layout.locations.values() if each.structure]
        asked = ((due.key, rolls.question(layout, sheet, due)) for due in sheet.due)
        return {
            "armor": {face: reading.armor_left(layout, marks, face) for each in places for face in each.faces},
            "structure": {each.key: reading.structure_left(layout, marks, each.key) for each in places},
            "slots": marks.slots,
            "shots": {each.key: reading.shots_left(layout, marks, each) for each in layout.bins},
            "faults": marks.faults,
            "states": sheet.states,
            "weapons": {each.key: each.name for each in layout.weapons},
            "fired": {key: each.shots for key, each in sheet.fired.items()},
            "movement": {"walk": left.walk, "run": left.run, "jump": left.jump},
            "heat": sheet.heat,
            "heat_after": heat.heat_after(layout, sheet).whole,
            "due": [
                {"key": key, "question": q.label, "dice": q.dice, "target": q.target, "choices": dict(q.choices)}
                for key, q in asked
            ],
        }
