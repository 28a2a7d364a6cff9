from django.urls import path

from campaigns.tracks import library_views, rule_views, views

urlpatterns = [
    path("forces/<uuid:force_id>/tracks/", views.force_tracks, name="force_tracks"),
    path("special-rules/", rule_views.special_rules, name="special_rules"),
    path("tracks/", library_views.tracks, name="tracks"),
    path("tracks/<uuid:track_id>/", library_views.track, name="track"),
]
