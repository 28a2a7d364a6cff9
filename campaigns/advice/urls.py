from django.urls import path

from campaigns.advice import views

urlpatterns = [
    path("forces/<uuid:force_id>/afford/", views.repairs, name="afford"),
    path("forces/<uuid:force_id>/risks/", views.debt, name="risks"),
]
