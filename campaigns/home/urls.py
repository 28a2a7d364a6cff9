from django.urls import path

from campaigns.home import campaign_list, views

urlpatterns = [
    path("", views.home, name="home"),
    path("forces/", views.forces, name="forces"),
    path("run/", views.run, name="run"),
    path("search/", views.find, name="search"),
]
site_patterns = [
    path("", campaign_list.front, name="front"),
    path("campaigns/new/", campaign_list.new_campaign, name="campaign_new"),
]
