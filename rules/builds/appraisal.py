"""A build's Battle Value and cost, or the reasons why they cannot be worked out."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.builds.build import Build
from rules.builds.construction import ARMOR, COCKPITS, ENGINES, GYROS, STRUCTURES, armor_type_in, engine_rating
from rules.builds.cost import mech_cost, vehicle_cost
from rules.builds.mech_bv import mech_bv
from rules.builds.vehicle_bv import vehicle_bv
from rules.working import Worked

NOT_COVERED = "Warchest works out BV and cost only for biped and quad 'Mechs, ground combat vehicles and VTOLs."
_MOST_TONS = 200


@dataclass(frozen=True)
class Appraisal:
    """With any `problems`, there is no figure at all."""

    bv: Worked | None = None
    # The defensive and offensive ratings.
    ratings: tuple[Worked, ...] = ()
    cost: Worked | None = None
    problems: tuple[str, ...] = ()


def covered(build: Build) -> bool:
    """Superheavy 'Mechs, tripods, converting 'Mechs, and naval and support vehicles are not."""
    if not build.diagram or build.unit_type:
        return False
    return build.is_mech or (0 < build.tons <= _MOST_TONS and engine_rating(build) is not None)


def _unknown_parts(build: Build) -> Iterator[str]:
    parts = [("engine", build.engine, build.engine in ENGINES)]
    parts += [("armor", kind, kind in ARMOR) for kind in dict.fromkeys(armor_type_in(build, at) for at in build.armor)]
    if build.is_mech:
        parts += [
            ("structure", build.structure_type, build.structure_type in STRUCTURES),
            ("gyro", build.gyro, build.gyro in GYROS),
            ("cockpit", build.cockpit, build.cockpit in COCKPITS),
        ]
    for part, kind, known in parts:
        if not known:
            yield f"Its type of {part} is unknown" + ("." if kind == "other" else f": {kind.replace('_', ' ')}.")
    if build.is_mech and not (build.engine_rating and build.walk):
        yield "It has no engine rating or no walking MP."


def appraise(build: Build) -> Appraisal:
    if not covered(build):
        return Appraisal(problems=(NOT_COVERED,))
    if problems := (*build.faults, *_unknown_parts(build)):
        return Appraisal(problems=problems)
    bv, *ratings = mech_bv(build) if build.is_mech else vehicle_bv(build)
    return Appraisal(bv, tuple(ratings), mech_cost(build) if build.is_mech else vehicle_cost(build))
