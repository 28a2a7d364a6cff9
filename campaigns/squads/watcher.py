"""What firefights have to say about undo."""

from campaigns.core import snapshots
from campaigns.core.errors import Forbidden
from campaigns.core.operation import Operation
from campaigns.core.watchers import Watcher
from campaigns.squads.casualties import report_losses
from campaigns.squads.models import Deed, Fielded


class SquadWatcher(Watcher):
    def undone(self, op: Operation) -> None:
        """A squad that leaves a firefight this way takes its casualties out of the draft again."""
        changes = (change for entry in op.undoes for change in entry.changes)
        left = [change["id"] for change in changes if snapshots.model_of(change) is Fielded]
        for side in Fielded._base_manager.filter(pk__in=left).select_related("battle", "unit", "reported"):
            if not op.member.is_gm and any(deed.rolled for deed in Deed.objects.filter(fight=side.firefight_id)):
                raise Forbidden("Dice have fallen in that firefight, so only a GM can undo it.")
            if not op.previewing:
                report_losses(op.campaign, side, 0)
