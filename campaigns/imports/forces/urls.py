from django.urls import path

from campaigns.imports.forces import export_views, record_views, views

urlpatterns = [
    path("lists/<uuid:upload_id>/", views.destination, name="force_file"),
    path("forces/<uuid:force_id>/import/<uuid:upload_id>/", views.force_import, name="force_import"),
    path("forces/<uuid:force_id>/megamek/", export_views.force_mul, name="force_mul"),
    path("battles/<uuid:battle_id>/record/<uuid:upload_id>/", record_views.record, name="battle_record"),
    path("battles/<uuid:battle_id>/megamek/", export_views.battle_mul, name="battle_mul"),
]
