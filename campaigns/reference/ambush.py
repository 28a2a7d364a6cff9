"""The calculators of Ambush."""

from collections import Counter
from copy import copy
from dataclasses import fields
from typing import Any

from rest_framework import serializers

from campaigns.reference.calculator import Answer, Calculator, Question, Values, calculator, result
from campaigns.reference.fields import Amount, Choice, Flag, Many, Whole
from rules.ambush import chances, damage, kit
from rules.ambush.actions import CREW_ACTIONS, crew_points
from rules.ambush.chances import TERRAINS, Aim, Target
from rules.ambush.d10 import odds_at_or_under
from rules.ambush.movement import STEPS, Mover, movement_cost
from rules.ambush.weapons import AMMUNITION, ARMS, BLADES, GEAR, JETPACKS, WEAPONS, Armor
from rules.ruleset import Ruleset, default_ruleset
from rules.working import Worked

# The chart's other names for a weapon.
SPELLINGS = {
    "armour_piercing_missile": "armor_piercing_missile",
    "armour_piercing": "armor_piercing_missile",
    "ko_gas_grenade": "knock_out_gas_grenade",
    "ko_gas": "knock_out_gas_grenade",
    **{
        key.rpartition("_")[0]: key
        for key, weapon in WEAPONS.items()
        if weapon.lobbed and not key.startswith(("smoke", "flare"))
    },
}


def _weapon_key(sent: Any) -> str:
    return SPELLINGS.get(sent, sent) if isinstance(sent, str) else ""


class WeaponChoice(Choice):
    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(_weapon_key(data))


WEAPON = WeaponChoice("AmbushWeapon", WEAPONS)
ARMOR = Choice("AmbushArmor", Armor, default=Armor.NONE)
SKILL = Whole(-20, 20, default=0, help_text="Weapon skill.")


class ChanceAnswer(Answer):
    chance = serializers.IntegerField(help_text="A d10, read 0 to 9, succeeds at or under it. It is not clamped.")
    odds = Amount(help_text="That the die succeeds, from 0 to 1. Jams and duds come on top.")


def _chance(worked: Worked) -> Values:
    return result(worked, chance=worked.whole, odds=odds_at_or_under(worked.whole))


def _aim(asked: Values) -> Aim:
    return Aim(**{each.name: asked[each.name] for each in fields(Aim) if each.name in asked})


class AmbushFireQuestion(Question):
    """A shot, a grenade or a missile."""

    weapon = WEAPON
    hexes = Whole(0, 10**4, help_text="The range. 0 is the same hex.")
    terrain = Choice("AmbushTerrain", TERRAINS, default="clear")
    target = Choice("AmbushTarget", Target, default=Target.STANDING, help_text="`wall` is the wall itself.")
    skill = SKILL
    snap = Flag()
    wounded = Flag(help_text="Whether the firer is.")
    autoranger = Flag(help_text="An Autoranger Display.")
    smoke = Whole(0, 1000, default=0, help_text="Hexes of smoke in between.")
    targets = Whole(0, 1000, default=1, help_text="Active targets in the hex, for an automatic weapon.")
    hexes_flown = Whole(0, 1000, default=0, help_text="How far a flying target moved.")
    beside_vehicle = Flag(help_text="The target shares an open hex with a vehicle.")
    in_small_vehicle = Flag()
    distortion = Flag(help_text="The shot passes through or into a distortion field.")
    far_aperture = Flag(help_text="A grenade or missile goes through an aperture that is not adjacent.")
    unseen = Flag(help_text="A grenade or missile is aimed at a hex out of sight.")
    support_autoranger = Flag()

    def bearing(self, sent: Values) -> dict[str, bool]:
        weapon = WEAPONS.get(_weapon_key(sent.get("weapon")))
        lobbed = bool(weapon and weapon.lobbed)
        direct = ("terrain", "target", "snap", "autoranger", "smoke", "targets", "hexes_flown", "distortion")
        return {
            **dict.fromkeys((*direct, "beside_vehicle", "in_small_vehicle"), not lobbed),
            **dict.fromkeys(("far_aperture", "unseen", "support_autoranger"), lobbed),
        }


@calculator("ambush-fire", AmbushFireQuestion, ChanceAnswer)
def ambush_fire(rules: Ruleset, asked: Values) -> Values:
    """The chance to hit with a gun, a grenade or a missile."""
    weapon, aim = WEAPONS[asked["weapon"]], _aim(asked)
    firer = {"skill": asked["skill"], "wounded": asked["wounded"]}
    if weapon.lobbed:
        return _chance(
            chances.throw_chance(rules, weapon, aim, support_autoranger=asked["support_autoranger"], **firer)
        )
    return _chance(
        chances.fire_chance(
            rules, weapon, aim, autoranger=asked["autoranger"], active_targets=asked["targets"], **firer
        )
    )


class AmbushDamageQuestion(Question):
    """A hit, and its dice."""

    weapon = WEAPON
    armor = ARMOR
    penetration_roll = Whole(0, 9, required=False, help_text="Needed where there is armor to pierce.")
    effect_roll = Whole(0, 9)

    def bearing(self, sent: Values) -> dict[str, bool]:
        weapon, armor = WEAPONS.get(_weapon_key(sent.get("weapon"))), sent.get("armor")
        worn = Armor(armor) if armor in list(Armor) else Armor.NONE
        return {"penetration_roll": bool(weapon and damage.must_pierce(default_ruleset(), weapon, worn))}


class AmbushDamageAnswer(Answer):
    effect = Choice("AmbushEffect", damage.Effect)
    pierced = serializers.BooleanField(help_text="Whether the hit gets through to the soldier.")
    knock_out = serializers.BooleanField()
    blind = serializers.BooleanField()
    malfunction_check = serializers.BooleanField(help_text="Whether the armor must now roll for a malfunction.")


@calculator("ambush-damage", AmbushDamageQuestion, AmbushDamageAnswer)
def ambush_damage(rules: Ruleset, asked: Values) -> Values:
    """What a hit does to a soldier."""
    weapon, armor = WEAPONS[asked["weapon"]], asked["armor"]
    pierced, harm, worked = damage.read_hit(rules, weapon, armor, asked.get("penetration_roll"), asked["effect_roll"])
    check = pierced and damage.can_malfunction(rules, weapon, armor)
    return result(worked, pierced=pierced, malfunction_check=check, **vars(harm))


class AmbushAssaultQuestion(Question):
    """Both soldiers."""

    attacker_skill = SKILL
    defender_skill = copy(SKILL)
    attacker_armor = ARMOR
    defender_armor = copy(ARMOR)
    wounded = Flag(help_text="Whether the attacker is.")
    charge = Flag()
    defender_shaken = Flag(help_text="The defender is panicked, wounded or unaware, so their skill does not count.")


@calculator("ambush-assault", AmbushAssaultQuestion, ChanceAnswer)
def ambush_assault(rules: Ruleset, asked: Values) -> Values:
    """The chance to hit in an assault."""
    soldiers = {name: value for name, value in asked.items() if name != "charge"}
    return _chance(chances.assault_chance(rules, _aim(asked), **soldiers))


class AmbushMovementQuestion(Question):
    """Who moves, and over what."""

    mover = Choice("AmbushMover", Mover, default=Mover.SOLDIER)
    tracked = Flag()
    steps = Many(Choice("AmbushStep", STEPS), 200, help_text="Each hex entered, hexside crossed and other effort.")


class AmbushMovementAnswer(Answer):
    movement_points = Amount()


@calculator("ambush-movement", AmbushMovementQuestion, AmbushMovementAnswer)
def ambush_movement(rules: Ruleset, asked: Values) -> Values:
    """What a move costs."""
    worked = movement_cost(rules, asked["mover"], Counter(asked["steps"]).items(), tracked=asked["tracked"])
    return result(worked, movement_points=worked.value)


class AmbushCrewQuestion(Question):
    """A large vehicle's turn."""

    crew_points = Whole(1, 100, help_text="How many it has.")
    actions = Many(Choice("AmbushCrewAction", CREW_ACTIONS), 100)


class AmbushCrewAnswer(Answer):
    spent = serializers.IntegerField()
    left = serializers.IntegerField()


@calculator("ambush-crew", AmbushCrewQuestion, AmbushCrewAnswer)
def ambush_crew(rules: Ruleset, asked: Values) -> Values:
    """The crew points that a large vehicle's actions take."""
    worked = crew_points(rules, asked["crew_points"], Counter(asked["actions"]).items())
    return result(worked, spent=worked.whole, left=asked["crew_points"] - worked.whole)


class AmbushSoldier(Question):
    """One soldier's kit."""

    armor = ARMOR
    jetpack = Choice("AmbushJetpack", JETPACKS, required=False)
    weapons = Many(Choice("AmbushArm", ARMS), len(ARMS))
    assault_weapon = Choice("AmbushAssaultWeapon", BLADES, default=BLADES[0])
    equipment = Many(Choice("AmbushEquipment", GEAR), len(GEAR))
    ammunition = Many(Choice("AmbushAmmunition", AMMUNITION), 100, help_text="One item for each box.")


class AmbushSquadQuestion(Question):
    """A squad."""

    soldiers = Many(AmbushSoldier(), 30)


class AmbushSquadAnswer(Answer):
    weapon_points = Amount()
    bonus_points = Amount()


@calculator("ambush-squad", AmbushSquadQuestion, AmbushSquadAnswer)
def ambush_squad(rules: Ruleset, asked: Values) -> Values:
    """What a squad costs, if it keeps to the limits."""
    kits = [
        kit.Kit(
            armor=each["armor"],
            jetpack=each.get("jetpack", ""),
            weapons=tuple(each["weapons"]),
            blade=each["assault_weapon"],
            gear=tuple(each["equipment"]),
            ammunition=Counter(each["ammunition"]),
        )
        for each in asked["soldiers"]
    ]
    for each in kits:
        kit.require_sound(each)
        kit.require_fitting_armor(rules, each)
        for load in kit.load_of(rules, each.items, each.ammunition):
            kit.require_within(load, "a soldier")
    _, weapons, bonus = budget = kit.budget_of(rules, kits)
    for allowance in budget:
        kit.require_within(allowance, "a squad")
    return result(weapons.used, bonus.used, weapon_points=weapons.used.value, bonus_points=bonus.used.value)


CALCULATORS: tuple[Calculator, ...] = (
    ambush_fire,
    ambush_damage,
    ambush_assault,
    ambush_movement,
    ambush_crew,
    ambush_squad,
)
