"""Hit markers, and the special case rules."""

from rest_framework import serializers

from campaigns.reference.calculator import Answer, Calculator, Question, Values, calculator, result
from campaigns.reference.fields import Amount, Choice, Flag, Whole
from campaigns.reference.sheets import mech_damage
from rules.dice import chance_of
from rules.markers import hits
from rules.ruleset import Ruleset
from rules.special import criticals
from rules.special.artillery import artillery_target
from rules.units import Damage


class ArtilleryQuestion(Question):
    """One shot at a hex."""

    gunnery = Whole(0, 8)
    spotter_gunnery = Whole(0, 8, required=False, help_text="Leave it out if there is no spotter.")
    spotter_attacked = Flag()
    spotted_shots = Whole(0, 99, default=0, help_text="This piece's earlier shots at the hex that had a spotter.")

    def bearing(self, sent: Values) -> dict[str, bool]:
        return {"spotter_attacked": "spotter_gunnery" in sent}


class ArtilleryAnswer(Answer):
    target = serializers.IntegerField()
    odds = Amount(help_text="The chance of a hit, from 0 to 1.")


@calculator("artillery", ArtilleryQuestion, ArtilleryAnswer)
def artillery(rules: Ruleset, asked: Values) -> Values:
    """What an artillery shot needs on 2d6."""
    target = artillery_target(rules, **asked)
    return result(target, target=target.whole, odds=chance_of(target.whole))


class CatastrophicDamageQuestion(Question):
    """A hit that would have killed the pilot outright."""

    roll = Whole(1, 6)
    wounds = Whole(0, 6, default=0, help_text="What the pilot had before.")
    heavy_weapon = Flag(help_text="The head was destroyed by a weapon of 12 or more damage.")
    cockpit_critical = Flag()
    artillery = Flag(help_text="The head was destroyed by artillery.")


class CatastrophicDamageAnswer(Answer):
    hits = serializers.IntegerField()
    dead = serializers.BooleanField()


@calculator("catastrophic-damage", CatastrophicDamageQuestion, CatastrophicDamageAnswer)
def catastrophic_damage(rules: Ruleset, asked: Values) -> Values:
    """The hits that a pilot takes in place of an instant death."""
    blow = criticals.catastrophic_damage(rules, **asked)
    return result(blow.hits, hits=blow.hits.whole, dead=blow.dead)


class MarkerDamageQuestion(Question):
    """A unit's hit markers."""

    body = Whole(0, 99, default=0)
    combat = Whole(0, 99, default=0)
    movement = Whole(0, 99, default=0)


class MarkerDamageAnswer(Answer):
    damage = Choice("Damage", Damage)


@calculator("marker-damage", MarkerDamageQuestion, MarkerDamageAnswer)
def marker_damage(rules: Ruleset, asked: Values) -> Values:
    """The damage that a unit's hit markers come to in the report."""
    return result(hits.marker_working(rules, asked), damage=hits.marker_damage(rules, asked))


CALCULATORS: tuple[Calculator, ...] = (artillery, catastrophic_damage, marker_damage, mech_damage)
