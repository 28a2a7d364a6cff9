from django.urls import path

from campaigns.tracks.joint import views

urlpatterns = [path("forces/<uuid:force_id>/join/<uuid:purchase_id>/", views.join, name="join_track")]
