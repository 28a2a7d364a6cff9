from campaigns.core.watchers import WATCHERS
from campaigns.squads.watcher import SquadWatcher


def register() -> None:
    WATCHERS.append(SquadWatcher())
