from django.urls import path

from campaigns.roster.views import construction, force, records

urlpatterns = [
    path("forces/<uuid:force_id>/", force.force, name="force"),
    path("forces/<uuid:force_id>/former/", force.former, name="former"),
    path("forces/<uuid:force_id>/build/", construction.build, name="build"),
    path("units/<uuid:unit_id>/", records.unit, name="unit"),
    path("crews/<uuid:crew_id>/", records.crew, name="crew"),
]
