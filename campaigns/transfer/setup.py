from accounts.watchers import WATCHERS
from campaigns.transfer.deleting import Sweeper


def register() -> None:
    WATCHERS.append(Sweeper())
