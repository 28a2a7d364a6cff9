from typing import Annotated, Any
from uuid import uuid4

from msgspec import Meta

from campaigns.battles.export import unreported
from campaigns.battles.models import Draft
from campaigns.core.call import digest
from campaigns.core.events import EventRoll
from campaigns.core.export import Copy, Exported
from campaigns.core.export.shapes import Id, Record, Small, Working, one_of
from campaigns.squads.events import AnyEvent
from campaigns.squads.models import Deed, Fielded, Firefight, ReportedLosses, Soldier, Squad
from rules.ambush.weapons import AMMUNITION, ARMS, BLADES, GEAR, JETPACKS, Armor

_Jetpack: Any = one_of(JETPACKS, blank=True)
_Arm: Any = one_of(ARMS)
_Blade: Any = one_of(BLADES)
_Gear: Any = one_of(GEAR)
_Ammunition: Any = one_of(AMMUNITION)


class StoredKit(Record):
    skill: Annotated[int, Meta(ge=-99, le=99)]
    armor: Armor
    jetpack: _Jetpack
    weapons: list[_Arm]
    blade: _Blade
    gear: list[_Gear]
    ammunition: dict[_Ammunition, Small]
    movement: int | None = None
    initiative: int | None = None


class FieldedSoldier(Record):
    id: Id
    name: str
    kit: StoredKit


def _drop_undone_deeds(copy: Copy) -> None:
    firefights = {each.pk for each in copy.rows(Firefight, retired=False)}
    copy.keep(Deed, lambda deed: deed.fight in firefights)


def _forget_reported_losses(copy: Copy) -> None:
    """Where a report comes without its draft, a firefight adds its losses anew."""
    sides = copy.table(Fielded)
    blank = {battle.pk for battle in unreported(copy) if battle.pk not in copy.table(Draft) and not battle.report}
    copy.keep(
        ReportedLosses, lambda losses: not (side := sides[losses.side_id]).retired and side.battle_id not in blank
    )


def _fill_key(deed: Deed) -> None:
    deed.key = digest(uuid4().hex)


TABLES = [
    Exported(Squad),
    Exported(Soldier, {"loadout": StoredKit}),
    Exported(Firefight, has_page=True),
    Exported(Fielded, {"soldiers": list[FieldedSoldier]}),
    Exported(
        Deed,
        {"log": one_of([Deed.Log.FIREFIGHT]), "data": AnyEvent, "rolls": list[EventRoll], "workings": list[Working]},
        withheld=("key", "fingerprint"),
        fill=_fill_key,
        finish=_drop_undone_deeds,
    ),
    Exported(ReportedLosses, via="side__campaign", finish=_forget_reported_losses),
]
