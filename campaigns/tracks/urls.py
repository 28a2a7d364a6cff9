from django.urls import include, path

from campaigns.tracks import desk_views, library_views, pack_views, views

of_a_force = [
    path("tracks/", views.force_tracks, name="force_tracks"),
    path("tracks/open/", views.open_track, name="open_track"),
    path("tracks/generate/", views.generate_next, name="generate_next_tracks"),
    path("tracks/<uuid:track_id>/", views.buy, name="buy_track"),
    path("tracks/<uuid:skipped_id>/refit/<uuid:track_id>/", views.refit, name="refit_track"),
    path("halt-sale/", views.halt, name="halt_sale"),
    path("stand-down/", views.stand_down, name="stand_down"),
    path("disband/", views.disband, name="disband"),
]

urlpatterns = [
    path("forces/<uuid:force_id>/", include(of_a_force)),
    path("tracks/", library_views.tracks, name="tracks"),
    path("tracks/new/", library_views.write, name="track_new"),
    path("tracks/generate/", desk_views.generate, name="track_generate"),
    path("tracks/several/", library_views.change_several, name="tracks_change"),
    path("tracks/import/", pack_views.import_pack, name="track_import"),
    path("tracks/export/", pack_views.export_pack, name="track_export"),
    path("tracks/shipped/", library_views.add_pack, name="track_pack"),
    path("tracks/<uuid:track_id>/", library_views.track, name="track"),
    path("tracks/<uuid:track_id>/edit/", library_views.write, name="track_edit"),
    path("tracks/<uuid:track_id>/copy/", library_views.write, {"copy": True}, name="track_copy"),
    path("tracks/<uuid:track_id>/remove/", library_views.remove, name="track_remove"),
]
