"""Damage to a record sheet."""

from typing import Any

from rest_framework import serializers

from campaigns.reference.calculator import Answer, Question, Values, calculator, result
from campaigns.reference.fields import Choice, Flag, Many, Whole
from rules.builds.locations import location_name
from rules.names import upper_first
from rules.ruleset import Ruleset
from rules.sheets import summing, verdict
from rules.sheets.acts import MOST_DAMAGE, Hit
from rules.sheets.state import Side
from rules.units import Damage

MOST_HITS = 200


class MechArmor(Question):
    """The armor on each face of an undamaged biped."""

    def get_fields(self) -> dict[str, Any]:
        names = {face: f"{upper_first(location_name(key))}." for face, key in summing.FACES.items()}
        return {face: Whole(0, MOST_DAMAGE, default=0, help_text=name) for face, name in names.items()}


class MechHit(Question):
    """One hit."""

    location = Choice("MechLocation", summing.LOCATIONS)
    damage = Whole(0, MOST_DAMAGE)
    rear = Flag(help_text="It comes from behind, and stays on rear armor as it moves inward.")


class MechDamageQuestion(Question):
    """A biped, and the hits that it takes, in order."""

    tons = Whole(10, 100)
    armor = MechArmor()
    hits = Many(MechHit(), MOST_HITS)


class MechDamageAnswer(Answer):
    armor = serializers.DictField(child=serializers.IntegerField(), help_text="What is left on each face.")
    structure = serializers.DictField(child=serializers.IntegerField(), help_text="What is left in each location.")
    damage = Choice("Damage", Damage)


@calculator("mech-damage", MechDamageQuestion, MechDamageAnswer)
def mech_damage(rules: Ruleset, asked: Values) -> Values:
    """The armor and structure that a 'Mech has left after some hits, and its damage level. No criticals are rolled."""
    layout = summing.bare_biped(asked["tons"], asked["armor"])
    hits = (Hit(each["location"], each["damage"], Side.REAR if each["rear"] else Side.FRONT) for each in asked["hits"])
    marks, worked = summing.after_hits(layout, hits)
    (armor, structure), level = summing.points_left(layout, marks), verdict.level(rules, layout, marks)
    worked = worked.note(f"Damage level: {level.damage} ({level.reason})")
    return result(worked, armor=armor, structure=structure, damage=level.damage)
