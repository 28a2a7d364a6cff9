"""Crews and platoons: their skills, their experience and their training."""

from rest_framework import serializers

from campaigns.reference import units
from campaigns.reference.calculator import Answer, Question, Values, calculator, result
from campaigns.reference.fields import Amount, Choice, Many, Whole
from rules.chaos import crews, infantry, training
from rules.ruleset import Ruleset, default_ruleset
from rules.units import Kind


class BattleXpQuestion(Question):
    """One battle of a crew that deployed and survived."""

    kills = Whole(0, 1000, default=0, help_text="'Mechs, fighters and vehicles.")
    objectives = Whole(0, 1000, default=0, help_text="Those that its force met.")
    damage = units.DAMAGE


class BattleXpAnswer(Answer):
    xp = Amount()


@calculator("battle-xp", BattleXpQuestion, BattleXpAnswer)
def battle_xp(rules: Ruleset, asked: Values) -> Values:
    """The experience that a crew takes from a battle."""
    xp = training.battle_xp(rules, **asked)
    return result(xp, xp=xp.value)


class CrewSkillQuestion(Question):
    """A roll on the crew table."""

    roll = Whole(2, 12, help_text="The sum of 2d6.")
    modifier = Whole(-100, 100, default=0, help_text="A hirer's bonus, or an opposing force's quality.")


class CrewSkillAnswer(Answer):
    experience = serializers.CharField(help_text="Green, Regular, Veteran or Elite.")
    gunnery = serializers.IntegerField()
    piloting = serializers.IntegerField()


@calculator("crew-skill", CrewSkillQuestion, CrewSkillAnswer)
def crew_skill(rules: Ruleset, asked: Values) -> Values:
    """A new crew's skills."""
    crew = crews.crew_skill(rules, **asked)
    return result(crew.roll, experience=crew.experience, gunnery=crew.gunnery, piloting=crew.piloting)


class AdvancementQuestion(Question):
    """A crew's present skills, and those that it would raise one step."""

    gunnery = Whole(0, units.WORST_SKILL)
    piloting = Whole(0, units.WORST_SKILL)
    improve = Many(Choice("Skill", training.SKILLS), len(training.SKILLS))


class AdvancementAnswer(Answer):
    xp = Amount()
    sp = serializers.IntegerField()


@calculator("advancement", AdvancementQuestion, AdvancementAnswer)
def advancement(rules: Ruleset, asked: Values) -> Values:
    """What better skills cost in XP and SP."""
    course = training.advancement(rules, **asked)
    return result(course.xp, course.sp, xp=course.xp.value, sp=course.sp.whole)


class SpecializationCostQuestion(Question):
    """A platoon, and what it would learn."""

    specialization = Choice("Specialization", tuple(default_ruleset().table("specialization")))
    troopers = Whole(1, units.MOST_TROOPERS)
    gunnery = Whole(0, units.WORST_SKILL)
    motive = units.MOTIVE
    rules_level = units.RULES_LEVEL
    held = Whole(0, 100, default=0, help_text="The specializations that it has already.")


class SpecializationCostAnswer(Answer):
    sp = serializers.IntegerField()


@calculator("specialization-cost", SpecializationCostQuestion, SpecializationCostAnswer)
def specialization_cost(rules: Ruleset, asked: Values) -> Values:
    """What it costs to train an infantry platoon in a specialization."""
    platoon = units.spec({**asked, "kind": Kind.INFANTRY})
    cost = infantry.specialization_cost(
        rules, asked["specialization"], platoon, gunnery=asked["gunnery"], held=asked["held"]
    )
    return result(cost, sp=cost.whole)
