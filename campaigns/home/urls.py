from django.urls import path

from campaigns.home import views

urlpatterns = [path("", views.home, name="home")]
site_patterns = [
    path("", views.front, name="front"),
    path("campaigns/new/", views.new_campaign, name="campaign_new"),
]
