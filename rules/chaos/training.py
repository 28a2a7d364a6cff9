"""Experience, and the skills, abilities and Edge that it buys."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.names import name_of
from rules.refusal import Refusal
from rules.ruleset import Figure, Ruleset
from rules.units import OUT_OF_ACTION, Damage, Kind
from rules.working import Mark, Worked, weakest

SKILLS = ("gunnery", "piloting")
MAY_HAVE_ABILITIES = (Kind.MECH, Kind.FIGHTER, Kind.VEHICLE)
WIDEST_GAP = 2
EDGE_REMINDER = "A point is spent for good, to add 2 to one roll or to have any roll by or against the crew made again."


def battle_xp(rules: Ruleset, *, kills: int, objectives: int, damage: Damage) -> Worked:
    """For a crew that deployed and survived."""
    deployed, kill, survived, objective = (rules[f"xp.{row}"] for row in ("deployed", "kill", "survived", "objective"))
    xp = Worked("Experience", "XP").plus("Deployed", deployed.value, deployed.mark)
    if kills:
        xp = xp.plus(f"Kills: {kills} × {kill}", kills * kill.value, kill.mark)
    if damage in OUT_OF_ACTION:
        xp = xp.plus(f"Survived in a {damage} unit", survived.value, survived.mark)
    if objectives:
        label = f"Objectives that the force met: {objectives} × {objective}"
        xp = xp.plus(label, objectives * objective.value, weakest(objective.mark, Mark.OURS))
    return xp


def check_gap(gunnery: int, piloting: int) -> None:
    if abs(gunnery - piloting) > WIDEST_GAP:
        behind = "piloting" if piloting > gunnery else "gunnery"
        raise Refusal(
            f"{gunnery}/{piloting} is not legal: the two skills may be {WIDEST_GAP} apart at most. "
            f"Improve {name_of(behind)} too.",
            field=behind,
        )


def check_abilities(rules: Ruleset, kind: Kind, abilities: Sequence[str], edge: int) -> None:
    if (abilities or edge) and kind not in MAY_HAVE_ABILITIES:
        raise Refusal(
            "Only MechWarriors, fighter pilots and vehicle crews can have abilities and Edge.",
            field="abilities" if abilities else "edge",
        )
    if edge < 0:
        raise Refusal("Edge cannot be below 0.", field="edge")
    for place, ability in enumerate(abilities):
        if f"cp.ability.{ability}" not in rules:
            raise Refusal(f"There is no ability called {ability}.", field="abilities")
        if ability in abilities[:place]:
            raise Refusal(f"A crew can have {name_of(ability)} only once.", field="abilities")


@dataclass(frozen=True)
class Course:
    """A price in both XP and SP."""

    xp: Worked
    sp: Worked

    def joined(self, other: "Course") -> "Course":
        return Course(self.xp.joined(other.xp), self.sp.joined(other.sp))


NO_COURSE = Course(Worked("Experience needed", "XP"), Worked("Training", "SP"))


def _course(label: str, xp: Figure, sp: Figure) -> Course:
    return Course(NO_COURSE.xp.plus(label, xp.value, xp.mark), NO_COURSE.sp.plus(label, sp.value, sp.mark).rounded_up())


def _by_cp(rules: Ruleset, label: str, cp: Figure) -> Course:
    per_cp, per_xp = rules["training.general.xp_per_cp"], rules["training.general.sp_per_xp"]
    xp = Figure(cp.value * per_cp.value, weakest(cp.mark, per_cp.mark))
    sp = NO_COURSE.sp.plus(f"{label}: {xp} XP × {per_xp}", xp.value * per_xp.value, weakest(xp.mark, per_xp.mark))
    return Course(NO_COURSE.xp.plus(label, xp.value, xp.mark), sp.rounded_up())


def step_cp(rules: Ruleset, level: int) -> Figure:
    """From `level` to one better. Steps above the table's first row cost what that row does."""
    return rules[f"cp.skill.to_{min(level - 1, 5)}"]


def skill_step(rules: Ruleset, name: str, level: int) -> Course:
    return _by_cp(rules, f"{name} {level} → {level - 1}", step_cp(rules, level))


def advancement(
    rules: Ruleset, *, gunnery: int, piloting: int | None, improve: Sequence[str], raised: Collection[str] = ()
) -> Course:
    """`piloting` is None for a platoon with no second skill; `raised` has the skills improved since the last track."""
    levels = {"gunnery": gunnery} if piloting is None else {"gunnery": gunnery, "piloting": piloting}
    course = NO_COURSE
    for place, skill in enumerate(improve):
        if skill not in levels:
            raise Refusal("This platoon has only Gunnery until it takes Anti-'Mech Training.", field="improve")
        if skill in raised or skill in improve[:place]:
            raise Refusal(f"{name_of(skill)} can rise only one step between two tracks.", field="improve")
        if levels[skill] <= 0:
            raise Refusal(f"{name_of(skill)} is already 0, the best there is.", field="improve")
        course = course.joined(skill_step(rules, name_of(skill), levels[skill]))
        levels[skill] -= 1
    if improve and piloting is not None:
        check_gap(levels["gunnery"], levels["piloting"])
    return course


def ability_course(rules: Ruleset, ability: str) -> Course:
    if f"training.xp.{ability}" in rules:
        return _course(name_of(ability), rules[f"training.xp.{ability}"], rules[f"training.sp.{ability}"])
    return _by_cp(rules, name_of(ability), rules[f"cp.ability.{ability}"])


def edge_course(rules: Ruleset, points: int) -> Course:
    xp, sp = rules["training.xp.edge"], rules["training.sp.edge"]
    return _course(f"Edge × {points}", Figure(xp.value * points, xp.mark), Figure(sp.value * points, sp.mark))
