from importlib.util import find_spec

from django.urls import include, path

from campaigns.core.api.commands import call_of
from campaigns.core.features import features

OLD = [f"campaigns.hub.api.{part}" for part in ("calls",)]

urlpatterns = [
    *(call for feature in features() for call in (*feature.api, *map(call_of, feature.commands))),
    *(path("", include(name)) for name in OLD if find_spec(name)),
]
