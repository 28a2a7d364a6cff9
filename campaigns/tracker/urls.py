from django.urls import path

from campaigns.tracker import offline, views

site_patterns = [path("worker.js", offline.worker, name="service_worker")]
urlpatterns = [
    path("table/", views.tables, name="table"),
    path("table/<uuid:game_id>/", views.tracker, name="game"),
    path("table/<uuid:game_id>/log/", views.whole_log, name="game_log"),
    path("table/<uuid:game_id>/add/", views.add_unit, name="game_add"),
    path("battles/<uuid:battle_id>/table/", views.tracker, name="tracker"),
    path("battles/<uuid:battle_id>/table/log/", views.whole_log, name="tracker_log"),
    path("battles/<uuid:battle_id>/table/add/", views.add_unit, name="tracker_add"),
]
