"""What a track between two forces has to say about seats, disbanding and undo."""

from campaigns.battles.models import Battle
from campaigns.core.models import Force, Member
from campaigns.core.operation import Operation
from campaigns.core.rights import seat_of
from campaigns.core.watchers import Watcher
from campaigns.tracks.versus.models import SealedDeployment
from campaigns.tracks.versus.sealing import seal_deployment, unseal
from rules.refusal import Refusal


class VersusWatcher(Watcher):
    def seating(self, op: Operation, force: Force, member: Member) -> None:
        for side in op.rows(SealedDeployment, force=force):
            battle = op.get(Battle, side.battle_id)
            if side.sealed and battle.status == Battle.Status.DEPLOYING:
                raise Refusal(
                    f"{force} has sealed its deployment to {battle}. Nobody can join it until that is revealed."
                )
            rival = op.get(Force, next(pk for pk in battle.sides if pk != force.pk))
            if battle.status in Battle.OPEN and seat_of(op, rival, member.pk):
                raise Refusal(f"{member} plays {rival} at {battle}, and nobody plays both sides.")

    def disbanding(self, op: Operation, force: Force) -> None:
        for side in op.rows(SealedDeployment, force=force):
            if (battle := op.get(Battle, side.battle_id)).status != Battle.Status.SETTLED:
                raise Refusal(f"{force} faces another force at {battle}. Fight it, or have a GM call that off.")

    def undone(self, op: Operation) -> None:
        """What was seen cannot be unseen. After a reveal is undone, both sides choose again, knowing as much."""
        seen = {entry.answer["battle"] for entry in op.undoes if entry.revealed and entry.kind == seal_deployment.kind}
        for battle in (op.cache.any(Battle, pk) for pk in seen):
            for side in (each for each in op.rows(SealedDeployment, battle=battle) if each.sealed):
                unseal(op, side)
                op.note(f"That undoes a reveal, so {op.get(Force, side.force_id)} deploys to {battle} again too.")
