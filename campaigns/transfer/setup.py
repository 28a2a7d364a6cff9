from accounts.watchers import WATCHERS
from campaigns.transfer.deleting import Sweeper
from campaigns.transfer.policies import policies


def register() -> None:
    policies()
    WATCHERS.append(Sweeper())
