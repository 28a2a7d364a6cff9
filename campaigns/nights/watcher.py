from campaigns.core import snapshots
from campaigns.core.operation import Operation
from campaigns.core.watchers import Watcher
from campaigns.nights.actions import warn_those_coming, where_and_when
from campaigns.nights.models import Night


class NightWatcher(Watcher):
    def undone(self, op: Operation) -> None:
        """Those who were told that a night had moved, or was canceled, hear that it is as it was."""
        changes = (change for change in op.changes if snapshots.model_of(change) is Night)
        ids = {change["id"] for change in changes if change["after"].keys() & {"starts_at", "place", "canceled"}}
        nights = [night for pk in ids if not (night := op.cache.any(Night, pk)).retired]
        if first := min(nights, key=lambda night: night.starts_at, default=None):
            title = f"A change to {first} has been undone"
            warn_those_coming(op, nights, title, f"It is on {where_and_when(first)}.", first.path)
