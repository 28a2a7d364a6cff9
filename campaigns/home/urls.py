from django.urls import path

from campaigns.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("forces/<uuid:force_id>/", views.force, name="force"),
    path("forces/<uuid:force_id>/former/", views.former, name="former"),
]
