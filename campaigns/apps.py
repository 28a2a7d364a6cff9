from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        """Accounts know nothing of campaigns, so they are handed the features' watchers."""
        from accounts.watchers import WATCHERS
        from campaigns.core.features import features

        WATCHERS.extend(feature.account_watcher for feature in features() if feature.account_watcher)
