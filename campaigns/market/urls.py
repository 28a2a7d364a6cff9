from django.urls import path

from campaigns.market import views

urlpatterns = [path("forces/<uuid:force_id>/market/", views.market, name="market")]
