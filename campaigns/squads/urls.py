from django.urls import path

from campaigns.squads import chart_views, fight_views, views
from campaigns.squads.tasks import FIGHT, FIGHTER

urlpatterns = [
    path("squads/", views.squads, name="squads"),
    path("squads/charts/", chart_views.combat, name="ambush_charts"),
    path("squads/movement/", chart_views.movement, name="ambush_movement"),
    path("squads/actions/", chart_views.actions, name="ambush_actions"),
    path("squads/<uuid:squad_id>/", views.squad, name="squad"),
    path("squads/<uuid:squad_id>/sheet/", views.sheet, name="squad_sheet"),
    path(FIGHT, fight_views.firefight, name="firefight"),
    path(FIGHTER, fight_views.soldier, name="firefight_soldier"),
]
