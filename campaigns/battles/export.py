from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from campaigns.battles.engagement import engagements
from campaigns.battles.models import Battle, Deployment, Draft
from campaigns.battles.report import Fate, Holder
from campaigns.core.export import Copy, Exported
from campaigns.core.export.shapes import Id, Record, Small, Working, conforms
from campaigns.roster.export import Ammo
from rules.sheets.state import Marks
from rules.units import Damage

Counts = dict[Annotated[str, Meta(pattern=r"\A[0-9]{1,3}\Z")], Small]


class StoredRow(Record):
    damage: Damage
    ammo: Ammo
    fate: Fate | UnsetType = UNSET
    treats: str = ""
    wounds: int = 0
    kills: int = 0
    edge: int = 0
    casualties: int = 0
    damaged_suits: int = 0
    damaged_items: int = 0
    bonus_xp: int = 0
    sheet: Marks | UnsetType = UNSET


class StoredCapture(Record):
    design: str
    damage: Damage
    foe: Id = ""
    owner: Id = ""
    sheet: Marks | UnsetType = UNSET
    ammo: Ammo | UnsetType = UNSET


class StoredLoss(Record):
    foe: Id
    name: str
    damage: Damage
    wounds: Small
    casualties: Small
    sheet: Marks


class StoredVictim(Record):
    foe: Id
    name: str
    by: Id


class StoredReport(Record):
    holder: Holder
    met: list[Small]
    rows: dict[Id, StoredRow]
    captures: list[StoredCapture]
    story: str
    extras: dict[str, int | bool] | UnsetType = UNSET
    victims: tuple[StoredVictim, ...] = ()
    times: Counts | UnsetType = UNSET
    tallied: Counts | UnsetType = UNSET
    losses: tuple[StoredLoss, ...] = ()


def _release_called_off(copy: Copy) -> None:
    battles = copy.table(Battle)
    for deployment in copy.rows(Deployment, open=True, retired=False):
        deployment.open = battles[deployment.battle_id].status != Battle.Status.CALLED_OFF


def _read_losses(deployment: Deployment) -> None:
    """A file of version 1 has these two facts only in its sentence."""
    result = deployment.result
    deployment.crew_died |= result.startswith("Wiped out") or result.endswith(" is killed")
    deployment.unit_lost |= result.startswith(("Wiped out", "Lost to the enemy"))


def unreported(copy: Copy) -> list[Battle]:
    return [battle for battle in copy.rows(Battle, retired=False) if battle.status in Battle.OPEN]


def _hide_drafts(copy: Copy) -> None:
    """Without its draft, a form starts from the report as it was filed."""
    waiting = {battle.pk for battle in unreported(copy)}
    copy.keep(Draft, lambda draft: copy.member.is_gm and draft.battle_id in waiting)


TABLES = [
    Exported(
        Battle,
        {"workings": list[Working], "report": dict},
        checks={"report": lambda report: not report or conforms(report, StoredReport)},
        fits=lambda battle: battle.engagement in engagements(),
        has_page=True,
    ),
    Exported(Deployment, fill=_read_losses, finish=_release_called_off),
    Exported(Draft, {"values": dict[str, str]}, via="battle__campaign", finish=_hide_drafts),
]
