"""Hiring crews, and healing them."""

from dataclasses import dataclass
from fractions import Fraction

from rules.names import count, name_of
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.units import SHIPS, TROOPS, Kind
from rules.working import Worked, number

DEADLY_WOUNDS = 6
# These take wounds one by one, and mend with time. Other crews are hurt or not, and need paid care.
PILOTED = (Kind.MECH, Kind.FIGHTER, Kind.PROTOMECH)
TITLES = {
    Kind.MECH: "MechWarrior",
    Kind.FIGHTER: "Fighter pilot",
    Kind.VEHICLE: "Vehicle crew",
    Kind.PROTOMECH: "ProtoMech pilot",
    Kind.DROPSHIP: "DropShip crew",
    Kind.JUMPSHIP: "JumpShip crew",
    Kind.INFANTRY: "Infantry platoon",
    Kind.BATTLE_ARMOR: "Battle armor squad",
}


@dataclass(frozen=True)
class NewSkills:
    experience: str
    gunnery: int
    piloting: int
    roll: Worked


def crew_skill(rules: Ruleset, roll: int, modifier: int = 0) -> NewSkills:
    if not 2 <= roll <= 12:
        raise Refusal("A roll of 2d6 is from 2 to 12.", field="roll")
    result = Worked("Crew experience roll").plus("2d6", roll)
    if modifier:
        result = result.plus("Modifier", modifier)
    reached = (key for key in ("elite", "veteran", "regular") if result.value >= rules[f"crew.least.{key}"].value)
    experience = next(reached, "green")
    figure = rules[f"crew.gunnery.{experience}"]
    gunnery = int(figure)
    result = result.note(f"{name_of(experience)}, {gunnery}/{gunnery + 1}", figure.mark)
    return NewSkills(name_of(experience), gunnery, gunnery + 1, result)


def bonus_cost(rules: Ruleset, bonus: int) -> Worked:
    each, most = rules["crew.bonus.sp"], rules["crew.bonus.most"]
    if not 0 <= bonus <= most.value:
        raise Refusal(f"The bonus to the skill roll is from 0 to {most}.", field="bonus")
    cost = Worked("Skill roll bonus", "SP")
    if bonus:
        cost = cost.plus(f"+{bonus} to the skill roll × {each}", bonus * each.value, each.mark)
    return cost.rounded_up()


def hiring_cost(rules: Ruleset, kind: Kind, *, tons: Fraction = Fraction(0), pilots: int = 1) -> Worked:
    """`tons` is the ship's, and `pilots` the number of ProtoMechs in the Point."""
    if kind in TROOPS:
        raise Refusal("Troopers come with their platoon or squad. Hire the whole unit.", field="kind")
    each, cost = rules[f"hire.{kind}"], Worked("Hiring", "SP")
    if kind in SHIPS:
        cost = cost.plus(f"{TITLES[kind]}: {number(tons)} tons × {each}", tons * each.value, each.mark)
    elif kind == Kind.PROTOMECH:
        cost = cost.plus(f"{count(pilots, TITLES[kind])} × {each}", pilots * each.value, each.mark)
    else:
        cost = cost.plus(TITLES[kind], each.value, each.mark)
    return cost.rounded_up()


def healing_cost(rules: Ruleset, kind: Kind, wounds: int) -> Worked:
    if wounds >= DEADLY_WOUNDS:
        raise Refusal("The dead cannot be healed. Hire a new crew.")
    cost = Worked("Healing", "SP")
    if not wounds:
        return cost.plus("Unhurt", 0)
    if kind in PILOTED:
        each = rules["healing.wound"]
        return cost.plus(f"{count(wounds, 'wound')} × {each}", wounds * each.value, each.mark).rounded_up()
    flat = rules["healing.crew"]
    return cost.plus("Commander hit or crew stunned", flat.value, flat.mark).rounded_up()


def wounds_after(kind: Kind, before: int, taken: int) -> int:
    if kind in PILOTED:
        return min(before + taken, DEADLY_WOUNDS)
    return DEADLY_WOUNDS if max(before, taken) >= DEADLY_WOUNDS else min(before + taken, 1)


def wounds_mended(rules: Ruleset, kind: Kind, wounds: int, *, fought: bool, hurt: bool) -> int:
    """How many wounds heal by themselves as one track passes."""
    if kind not in PILOTED or hurt or wounds >= DEADLY_WOUNDS:
        return 0
    return min(wounds, int(rules["healing.fought_unhurt" if fought else "healing.rested"]))
