from django.urls import path

from campaigns.printing import views

urlpatterns = [
    path("forces/<uuid:force_id>/print/", views.roster, name="paper_roster"),
    path("tracks/<uuid:track_id>/print/", views.track_briefing, name="paper_track"),
    path("battles/<uuid:battle_id>/briefing/", views.battle_briefing, name="paper_briefing"),
    path("battles/<uuid:battle_id>/paper-report/", views.battle_form, name="paper_report"),
    path("paper-report/", views.blank_form, name="paper_blank"),
]
