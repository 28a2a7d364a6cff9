from campaigns.battles.models import Battle
from campaigns.catalogue.export import FIGURES
from campaigns.core.export import Copy, Exported
from campaigns.core.export.shapes import one_of
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.roster.export import SKILL_COLUMNS
from rules.chaos.opposition import MIXES, WEIGHTS
from rules.units import Rating


def _hide_musters(copy: Copy) -> None:
    if copy.member.is_gm:
        return
    battles = copy.table(Battle)
    for muster in copy.rows(Muster, revealed=False, retired=False):
        copy.notes.append(
            f"The {str(muster).lower()} of “{battles[muster.battle_id]}” is not revealed, and stays behind."
        )
    copy.keep(Muster, lambda muster: muster.revealed)


def _hide_units(copy: Copy) -> None:
    if not copy.member.is_gm:
        copy.keep(NpcUnit, lambda unit: unit.muster_id in copy.table(Muster) and not unit.benched)


TABLES = [
    Exported(
        Muster,
        {"rating": Rating, "mix": one_of(MIXES), "weight": one_of(WEIGHTS), "missing": list[str]},
        set_back=_hide_musters,
    ),
    Exported(NpcUnit, {**FIGURES, **SKILL_COLUMNS, "origin": list[str]}, finish=_hide_units, secret_history=True),
]
