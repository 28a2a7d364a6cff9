"""Django looks for an app's models here; each feature keeps its own."""

from importlib import import_module
from importlib.util import find_spec

from django.conf import settings

for name in settings.FEATURES:
    if find_spec(f"campaigns.{name}.models"):
        import_module(f"campaigns.{name}.models")
