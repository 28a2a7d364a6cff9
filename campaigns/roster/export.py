from typing import Any

from campaigns.catalogue.export import FIGURES, fill_build
from campaigns.core.export import Exported
from campaigns.core.export.shapes import Id, Number, Record, between, conforms, one_of
from campaigns.roster.models import Crew, Gear, Lance, Unit
from rules.chaos.repairs import Refit
from rules.chaos.training import SKILLS
from rules.sheets.state import Marks
from rules.units import Damage, Kind, Quirk, RulesLevel

Ammo = dict[RulesLevel, Number]
SKILL_COLUMNS = dict.fromkeys(("gunnery", "piloting"), between(0, 99))
_Skill: Any = one_of(SKILLS)


class RefitRequest(Record):
    unit: Id
    refit: Refit
    design: str | None
    gear: list[Id]

    def __post_init__(self) -> None:
        if self.design and not conforms(self.design, Id):
            raise ValueError("The design is not an id")


TABLES = [
    Exported(
        Crew,
        {**SKILL_COLUMNS, "kind": Kind, "raised": list[_Skill], "abilities": list[str], "specializations": list[str]},
    ),
    Exported(Lance),
    Exported(
        Unit,
        {**FIGURES, "damage": Damage, "quirk": one_of(Quirk, blank=True), "spent_ammo": Ammo, "marks": Marks},
        requests={"roster.refit": RefitRequest, "force.finish": Record},
        lists_import=True,
        fill=fill_build,
    ),
    Exported(Gear),
]
