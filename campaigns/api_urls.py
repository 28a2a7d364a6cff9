from django.urls import include, path
from drf_spectacular.renderers import (
    OpenApiJsonRenderer,
    OpenApiJsonRenderer2,
    OpenApiYamlRenderer,
    OpenApiYamlRenderer2,
)
from drf_spectacular.views import SpectacularAPIView

# JSON first, like every other answer. `?format=yaml` gives YAML.
SCHEMA_FORMATS = [OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer, OpenApiYamlRenderer2]

urlpatterns = [
    path("", include("campaigns.core.api")),
    path("", include("campaigns.catalogue.api")),
    path("", include("campaigns.roster.api")),
    path("", include("campaigns.contracts.api")),
    path("", include("campaigns.reference.api")),
    path("", include("campaigns.hub.transfer.api")),
    path("schema/", SpectacularAPIView.as_view(renderer_classes=SCHEMA_FORMATS), name="api_schema"),
]
