from django.urls import path

from campaigns.tracks import library_views, views

urlpatterns = [
    path("forces/<uuid:force_id>/tracks/", views.force_tracks, name="force_tracks"),
    path("tracks/", library_views.tracks, name="tracks"),
    path("tracks/<uuid:track_id>/", library_views.track, name="track"),
]
