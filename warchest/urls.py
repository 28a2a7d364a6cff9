from django.urls import include, path

from accounts.limits import too_many
from warchest import errors
from warchest.health import health

urlpatterns = [
    path("health/", health, name="health"),
    path("accounts/", include("accounts.urls")),
    path("api/v1/", include("campaigns.api_urls")),
    path("", include("campaigns.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler429 = too_many
handler500 = errors.server_error
