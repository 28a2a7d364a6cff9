from django.urls import include, path

urlpatterns = [
    path("accounts/", include("allauth.account.urls")),
    path("api/v1/", include("campaigns.api_urls")),
    path("", include("campaigns.urls")),
]
