from campaigns.battles.models import Battle
from campaigns.catalogue.export import FIGURES, fill_build
from campaigns.core.export import Copy, Exported
from campaigns.core.export.shapes import Id, one_of
from campaigns.opposition.models import Commander, Muster, NamedEnemy, NpcUnit
from campaigns.roster.export import SKILL_COLUMNS
from rules.chaos.opposition import MIXES, WEIGHTS
from rules.chaos.packs import QUALITIES
from rules.sheets.state import Marks
from rules.units import Damage, Rating


def _hide_musters(copy: Copy) -> None:
    """What is sealed stays behind even for its commander, since whoever imports the file becomes a GM."""
    battles = copy.table(Battle)

    def goes(muster: Muster) -> bool:
        return muster.revealed or _is_gms(copy, muster)

    for muster in copy.rows(Muster, retired=False):
        if not goes(muster):
            copy.notes.append(
                f"The {str(muster).lower()} of “{battles[muster.battle_id]}” is not revealed, and stays behind."
            )
    copy.keep(Muster, goes)


def _is_gms(copy: Copy, muster: Muster) -> bool:
    return copy.member.is_gm and not muster.sealed


def _hide_units(copy: Copy) -> None:
    musters = copy.table(Muster)
    copy.keep(NpcUnit, lambda unit: unit.muster_id in musters)
    copy.keep(NpcUnit, lambda unit: not unit.benched or _is_gms(copy, musters[unit.muster_id]))


TABLES = [
    Exported(NamedEnemy, {"quality": one_of(QUALITIES)}),
    Exported(Commander),
    Exported(
        Muster,
        {
            "rating": Rating,
            "mix": one_of(MIXES),
            "weight": one_of(WEIGHTS),
            "missing": list[str],
            "owners": list[Id],
        },
        set_back=_hide_musters,
    ),
    Exported(
        NpcUnit,
        {**FIGURES, **SKILL_COLUMNS, "origin": list[str], "damage": Damage, "marks": Marks},
        fill=fill_build,
        finish=_hide_units,
        secret_history=True,
    ),
]
