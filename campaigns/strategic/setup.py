from campaigns.battles.engagement import ENGAGEMENTS
from campaigns.core.watchers import WATCHERS
from campaigns.strategic.engagement import StrategicEngagement, provisions
from campaigns.strategic.table import ENGAGEMENT
from campaigns.strategic.watcher import StrategicWatcher
from campaigns.tracker.provisions import PROVIDERS


def register() -> None:
    ENGAGEMENTS[ENGAGEMENT] = StrategicEngagement()
    PROVIDERS[ENGAGEMENT] = provisions
    WATCHERS.append(StrategicWatcher())
