from django.urls import path

from campaigns.strategic import play_views, views

GAME, FIGHT = "strategic/<uuid:strategic_game_id>/", "strategic/fights/<uuid:encounter_id>/"

urlpatterns = [
    path("strategic/", views.games, name="strategic"),
    path("strategic/new/", views.start, name="strategic_start"),
    path("strategic/costs/", views.costs, name="strategic_costs"),
    path("strategic/costs/type/", views.type_costs, name="strategic_type_costs"),
    path(GAME, views.game, name="strategic_game"),
    path(f"{GAME}turns/", views.replay, name="strategic_replay"),
    path(f"{GAME}move/", play_views.move, name="strategic_move"),
    path(f"{GAME}concede/", play_views.concede, name="strategic_concede"),
    path(f"{GAME}pass/", play_views.pass_over, name="strategic_pass"),
    path(f"{GAME}correct/", play_views.correct, name="strategic_correct"),
    path(f"{GAME}void-turn/", play_views.void_turn, name="strategic_void_turn"),
    path(f"{GAME}void/", play_views.void_game, name="strategic_void"),
    path(FIGHT, play_views.fight, name="strategic_fight"),
    path(f"{FIGHT}ground/", play_views.choose_ground, name="strategic_ground"),
    path(f"{FIGHT}concede/", play_views.concede_fight, name="strategic_concede_fight"),
    path(f"{FIGHT}result/", play_views.offer_result, name="strategic_result"),
]
