from importlib import import_module

from django.apps import AppConfig

# The features with a `setup.py`. Their watchers are told of an event in this order.
FEATURES = ("core", "roster", "opposition", "market", "tracks", "contracts", "squads", "strategic", "transfer")


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        """Where an earlier feature needs a later one, the later one registers itself."""
        for feature in FEATURES:
            import_module(f"campaigns.{feature}.setup").register()
