from django.urls import path

from campaigns.imports.uploads import views

urlpatterns = [
    path("files/progress/", views.progress, name="upload_progress"),
    path("files/<uuid:upload_id>/rules/", views.house_rules, name="upload_rules"),
]
