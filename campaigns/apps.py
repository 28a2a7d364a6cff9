from importlib import import_module
from importlib.util import find_spec

from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        """Accounts know nothing of campaigns, so they are handed the features' watchers."""
        from accounts.watchers import WATCHERS
        from campaigns.core.features import features

        WATCHERS.extend(feature.account_watcher for feature in features() if feature.account_watcher)
        _fill_old_registries()


def _fill_old_registries() -> None:
    from campaigns.battles import engagement, foes
    from campaigns.core import approvals, watchers
    from campaigns.core.features import features, provided

    watchers.WATCHERS.extend(provided(watchers.Watcher))
    approvals.REQUESTS.update(approvals.requests())
    for feature in features():
        getattr(engagement, "ENGAGEMENTS", {}).update(feature.engagements)
        getattr(engagement, "DEPARTURE_WATCHERS", []).extend(filter(None, [feature.on_departure]))
        if find_spec(f"campaigns.{feature.name}.setup"):
            import_module(f"campaigns.{feature.name}.setup").register()
    if hasattr(foes, "FOE_SOURCES"):
        foes.FOE_SOURCES.append(import_module("campaigns.opposition.selectors").foes)
