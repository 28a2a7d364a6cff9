"""What a hit does: whether it pierces armor, its effect, and what breaks."""

from dataclasses import dataclass
from enum import StrEnum

from rules.ambush.d10 import FACES, span
from rules.ambush.weapons import Armor, Weapon
from rules.ruleset import Figure, Ruleset
from rules.working import Mark, Worked, weakest

ARMORS = tuple(Armor)[1:]


class Effect(StrEnum):
    """The mildest first."""

    NONE = "none"
    PANIC = "panic"
    WOUND = "wound"
    INCAPACITATE = "incapacitate"
    KILL = "kill"


EFFECTS = tuple(Effect)[1:]
ON_TOP = ("knock_out", "blind")
MALFUNCTIONS = ("maneuver", "combat", "power")


@dataclass(frozen=True)
class Harm:
    effect: Effect = Effect.NONE
    knock_out: bool = False
    blind: bool = False

    def __str__(self) -> str:
        words = [self.effect.value] * (self.effect != Effect.NONE) + ["knock-out"] * self.knock_out
        return " and ".join(words + ["blind"] * self.blind) or "no effect"


def lowest(rules: Ruleset, weapon: Weapon, column: str) -> Figure | None:
    return rules.figures.get(f"ambush.damage.{weapon.key}.{column}")


def harmful(rules: Ruleset, weapon: Weapon) -> bool:
    """Smoke and distortion fields only change the map."""
    return any(lowest(rules, weapon, column) is not None for column in (*EFFECTS, *ON_TOP))


def must_pierce(rules: Ruleset, weapon: Weapon, armor: Armor) -> bool:
    """The unarmored need no roll, and a weapon with no entry for any armor ignores it."""
    return armor != Armor.NONE and any(lowest(rules, weapon, each) is not None for each in ARMORS)


def least_to_pierce(rules: Ruleset, weapon: Weapon, armor: Armor) -> int | None:
    """The lowest die in this armor's column or a heavier one. None if the weapon never pierces it."""
    if not must_pierce(rules, weapon, armor):
        return 0
    figures = (lowest(rules, weapon, each) for each in ARMORS[ARMORS.index(armor) :])
    return min((int(figure) for figure in figures if figure is not None), default=None)


def harm_of(rules: Ruleset, weapon: Weapon, face: int) -> Harm:
    def shows(column: str) -> bool:
        figure = lowest(rules, weapon, column)
        return figure is not None and face >= int(figure)

    return Harm(next(filter(shows, reversed(EFFECTS)), Effect.NONE), shows("knock_out"), shows("blind"))


def faces_for(rules: Ruleset, weapon: Weapon) -> dict[str, str]:
    """The faces of the effect die that give each result, as the chart writes them."""
    harms = [harm_of(rules, weapon, face) for face in FACES]
    found: dict[str, list[int]] = {effect: [f for f in FACES if harms[f].effect == effect] for effect in EFFECTS}
    found |= {column: [face for face in FACES if getattr(harms[face], column)] for column in ON_TOP}
    return {column: span(faces[0], faces[-1]) for column, faces in found.items() if faces}


def read_hit(
    rules: Ruleset, weapon: Weapon, armor: Armor, penetration: int | None, effect: int
) -> tuple[bool, Harm, Worked]:
    """Whether these dice get through, and what they do. `penetration` is needed only where `must_pierce()`."""
    marks = (lowest(rules, weapon, column) for column in (*ARMORS, *ON_TOP, *EFFECTS))
    mark = weakest(Mark.PRINTED, *(figure.mark for figure in marks if figure is not None))
    worked, least = Worked(f"{weapon} against {armor.label}"), least_to_pierce(rules, weapon, armor)
    if not must_pierce(rules, weapon, armor):
        worked = worked.note("No armor to pierce" if armor == Armor.NONE else f"The {weapon} ignores armor", mark)
    elif least is None:
        return False, Harm(), worked.note(f"The {weapon} never pierces {armor.label}", mark)
    else:
        assert penetration is not None
        verdict = "pierced" if penetration >= least else "the armor holds"
        worked = worked.note(f"Penetration die {penetration}, needing {span(least, 9)}: {verdict}", mark)
        if penetration < least:
            return False, Harm(), worked
    harm = harm_of(rules, weapon, effect)
    return True, harm, worked.note(f"Effect die {effect}: {harm}", mark)


def can_malfunction(rules: Ruleset, weapon: Weapon, armor: Armor) -> bool:
    return armor != Armor.FLAK and must_pierce(rules, weapon, armor) and not weapon.seeps


def malfunctions_of(rules: Ruleset, face: int) -> tuple[str, ...]:
    """A die past the last row is a coordination failure, which is all three."""
    return next(((each,) for each in MALFUNCTIONS if face <= int(rules[f"ambush.pierced.{each}"])), MALFUNCTIONS)


def malfunction_effect(rules: Ruleset, malfunction: str) -> str:
    what = {"maneuver": "movement_allowance", "combat": "weapon_skill", "power": "initiative"}[malfunction]
    return f"{what.replace('_', ' ')} {rules[f'ambush.malfunction.{what}']}"
