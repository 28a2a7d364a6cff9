"""What a starting unit and its crew cost in Construction Points."""

from dataclasses import dataclass

from rules.chaos import training
from rules.chaos.rating import points
from rules.names import name_of
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.units import SHIPS, TROOPS, Spec
from rules.working import Worked


@dataclass(frozen=True)
class Recruit:
    gunnery: int = 5
    piloting: int = 6
    abilities: tuple[str, ...] = ()
    edge: int = 0


def construction_cost(rules: Ruleset, unit: Spec, crew: Recruit) -> Worked:
    if unit.kind in SHIPS:
        raise Refusal("DropShips and JumpShips cannot be built with CP. Look for one on the market.", field="kind")
    cost = Worked(unit.label, "CP", (points(rules, "cp", unit),))
    for skill, level in (("gunnery", crew.gunnery), ("piloting", crew.piloting)):
        start = int(rules[f"start.{skill}"])
        if not 0 <= level <= start:
            raise Refusal(f"{name_of(skill)} starts at {start} and improves toward 0.", field=skill)
        for step in range(start - 1, level - 1, -1):
            figure = training.step_cp(rules, step + 1)
            cost = cost.plus(f"{name_of(skill)} {step + 1} → {step}", figure.value, figure.mark)
    # Troops buy Gunnery alone: their second skill, Anti-'Mech, comes with their suits or their training.
    if unit.kind not in TROOPS or crew.piloting != int(rules["start.piloting"]):
        training.check_gap(crew.gunnery, crew.piloting)
    training.check_abilities(rules, unit.kind, crew.abilities, crew.edge)
    for ability in crew.abilities:
        figure = rules[f"cp.ability.{ability}"]
        cost = cost.plus(name_of(ability), figure.value, figure.mark)
    if crew.edge:
        figure = rules["cp.other.edge"]
        cost = cost.plus(f"Edge: {crew.edge} × {figure}", crew.edge * figure.value, figure.mark)
    return cost
