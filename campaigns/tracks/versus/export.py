"""A file holds what an onlooker sees, so a deployment that is still sealed is made again."""

from campaigns.battles.models import Battle
from campaigns.core.export import Copy, Exported
from campaigns.core.export.shapes import Id, Record
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from campaigns.tracks.versus.actions import CHALLENGE
from campaigns.tracks.versus.models import SealedDeployment
from rules.refusal import Refusal


class ChallengeRequest(Record):
    battle: Id
    may_borrow: bool


def _set_back(copy: Copy) -> None:
    for side in copy.rows(SealedDeployment, sealed=True, retired=False):
        if (battle := copy.table(Battle)[side.battle_id]).status == Battle.Status.DEPLOYING:
            side.sealed = False
            copy.free_force(side.force_id, battle)
            copy.notes.append(f"{copy.table(Force)[side.force_id]} deploys to {battle} again: its choice is sealed.")


def _require_no_secrets(op: Operation, force: Force) -> None:
    for side in op.rows(SealedDeployment, force=force, sealed=True):
        if (battle := op.get(Battle, side.battle_id)).status == Battle.Status.DEPLOYING:
            raise Refusal(f"{force} has sealed its deployment to {battle}. Come back once it is revealed.")


TABLES = [
    Exported(
        SealedDeployment,
        withheld=("units",),
        requests={CHALLENGE.kind: ChallengeRequest},
        set_back=_set_back,
        secret_history=True,
        require_no_secrets=_require_no_secrets,
    ),
]
