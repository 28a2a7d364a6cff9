from django.urls import path

from campaigns.strategic import play_views, views

urlpatterns = [
    path("strategic/", views.games, name="strategic"),
    path("strategic/costs/", views.costs, name="strategic_costs"),
    path(play_views.GAME, views.game, name="strategic_game"),
    path(f"{play_views.GAME}turns/", views.replay, name="strategic_replay"),
    path(play_views.FIGHT, play_views.fight, name="strategic_fight"),
]
