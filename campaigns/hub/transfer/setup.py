from accounts.watchers import WATCHERS
from campaigns.hub.transfer.deleting import Sweeper


def register() -> None:
    WATCHERS.append(Sweeper())
