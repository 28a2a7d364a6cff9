from django.urls import path

from campaigns.battles.foes import FoeSource
from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.opposition import audit, commanders, enemy_views, export, reads, selectors, todos, views

FEATURE = Feature(
    name="opposition",
    commands=commands_in(views, enemy_views),
    pages=[
        path("battles/<uuid:battle_id>/sides/", views.forces, name="opposition"),
        path("battles/<uuid:battle_id>/sides/packing/", views.packing, name="opposition_packing"),
        path("enemies/", enemy_views.every_enemy, name="enemies"),
        path("enemies/<uuid:enemy_id>/", enemy_views.one_enemy, name="enemy"),
    ],
    api=reads.urlpatterns,
    menu=enemy_views.menu,
    search=selectors.find_enemies,
    todos=todos.todos,
    transfer=export.TABLES,
    audit=audit.faults,
    provides=[FoeSource(selectors.foes, selectors.kinds_in_view, selectors.commander_of), commanders.SeatWatcher()],
)
