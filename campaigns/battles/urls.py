from django.urls import path

from campaigns.battles import views

urlpatterns = [
    path("battles/<uuid:battle_id>/", views.battle, name="battle"),
    path("battles/<uuid:battle_id>/deploy/", views.deployment, name="deploy"),
    path("battles/<uuid:battle_id>/report/", views.report, name="report"),
    path("battles/<uuid:battle_id>/reopen/", views.reopen, name="reopen"),
]
