from django.urls import path

from campaigns.printing import sheet_views, views

urlpatterns = [
    path("forces/<uuid:force_id>/print/", views.roster, name="paper_roster"),
    path("tracks/<uuid:track_id>/print/", views.track_briefing, name="paper_track"),
    path("battles/<uuid:battle_id>/briefing/", views.battle_briefing, name="paper_briefing"),
    path("battles/<uuid:battle_id>/paper-report/", views.battle_form, name="paper_report"),
    path("units/<uuid:unit_id>/record-sheet/", sheet_views.of_unit, name="paper_unit"),
    path("designs/<uuid:design_id>/record-sheet/", sheet_views.of_design, name="paper_design"),
    path("forces/<uuid:force_id>/record-sheets/", sheet_views.of_force, name="paper_force_sheets"),
    path("battles/<uuid:battle_id>/record-sheets/", sheet_views.of_battle, name="paper_sheets"),
    path("paper-report/", views.blank_form, name="paper_blank"),
]
