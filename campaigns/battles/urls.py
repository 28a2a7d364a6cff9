from django.urls import path

from campaigns.battles import report_views, views

urlpatterns = [
    path("battles/<uuid:battle_id>/", views.battle, name="battle"),
    path("battles/<uuid:battle_id>/deploy/", views.deployment, name="deploy"),
    path("battles/<uuid:battle_id>/report/", report_views.report, name="report"),
    path("battles/<uuid:battle_id>/confirm/", report_views.agree, name="agree"),
    path("battles/<uuid:battle_id>/dispute/", report_views.dispute, name="dispute"),
    path("battles/<uuid:battle_id>/reopen/", report_views.reopen, name="reopen"),
]
