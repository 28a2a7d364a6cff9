from django.urls import path

from campaigns.squads import attack_views, chart_views, fight_views, views

FIGHT = "firefights/<uuid:firefight_id>/"
FIGHTER = f"{FIGHT}soldiers/<uuid:soldier_id>/"

urlpatterns = [
    path("squads/", views.squads, name="squads"),
    path("squads/new/", views.new_squad, name="squad_new"),
    path("squads/charts/", chart_views.combat, name="ambush_charts"),
    path("squads/movement/", chart_views.movement, name="ambush_movement"),
    path("squads/actions/", chart_views.actions, name="ambush_actions"),
    path("squads/<uuid:squad_id>/", views.squad, name="squad"),
    path("squads/<uuid:squad_id>/sheet/", views.sheet, name="squad_sheet"),
    path("squads/<uuid:squad_id>/edit/", views.edit_squad, name="squad_edit"),
    path("squads/<uuid:squad_id>/disband/", views.disband, name="squad_disband"),
    path("squads/<uuid:squad_id>/add/", views.add_soldier, name="soldier_add"),
    path("soldiers/<uuid:soldier_id>/", views.equip, name="soldier_equip"),
    path("soldiers/<uuid:soldier_id>/dismiss/", views.dismiss, name="soldier_dismiss"),
    path("firefights/new/", views.new_firefight, name="firefight_new"),
    path(FIGHT, fight_views.firefight, name="firefight"),
    path(f"{FIGHT}join/", views.join, name="firefight_join"),
    path(f"{FIGHT}note/", fight_views.note, name="firefight_note"),
    path(f"{FIGHT}attack/", attack_views.by_outsider, name="firefight_outsider"),
    path(f"{FIGHT}lines/<uuid:deed_id>/take-back/", fight_views.take_back, name="firefight_take_back"),
    path(FIGHTER, fight_views.soldier, name="firefight_soldier"),
    path(f"{FIGHTER}attack/", attack_views.by_soldier, name="firefight_attack"),
    path(f"{FIGHTER}set/", fight_views.correct, name="firefight_correct"),
]
