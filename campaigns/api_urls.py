from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

urlpatterns = [
    path("", include("campaigns.core.api")),
    path("", include("campaigns.catalogue.api")),
    path("", include("campaigns.roster.api")),
    path("", include("campaigns.reference.api")),
    path("schema/", SpectacularAPIView.as_view(), name="api_schema"),
]
