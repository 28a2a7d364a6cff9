from django.http import HttpResponse, JsonResponse
from django.urls import include, path

in_a_campaign = [
    path("", lambda request, campaign_id: HttpResponse(), name="home"),
    path("pulse/", lambda request, campaign_id: JsonResponse({"counter": 0}), name="pulse"),
    path("invitations/<uuid:invitation_id>/", lambda request, **ids: HttpResponse(), name="invitation"),
    path("journal/<uuid:entry_id>/", lambda request, **ids: HttpResponse(), name="entry"),
    path("", include("campaigns.catalogue.urls")),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(in_a_campaign)),
]
