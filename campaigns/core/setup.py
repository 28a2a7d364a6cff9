from accounts.watchers import WATCHERS
from campaigns.core.account_watcher import CampaignWatcher


def register() -> None:
    WATCHERS.append(CampaignWatcher())
