from django.urls import path

from campaigns.opposition import views

urlpatterns = [
    path("battles/<uuid:battle_id>/sides/", views.forces, name="opposition"),
    path("battles/<uuid:battle_id>/sides/generate/", views.generate, name="opposition_generate"),
    path("battles/<uuid:battle_id>/sides/add/", views.add, name="opposition_add"),
    path("sides/<uuid:muster_id>/reroll/", views.reroll_all, name="opposition_reroll"),
    path("sides/<uuid:muster_id>/fit/", views.fit, name="opposition_fit"),
    path("sides/<uuid:muster_id>/reveal/", views.reveal, name="opposition_reveal"),
    path("sides/units/<uuid:npc_id>/pin/", views.pin, name="opposition_unit_pin"),
    path("sides/units/<uuid:npc_id>/reroll/", views.reroll, name="opposition_unit_reroll"),
    path("sides/units/<uuid:npc_id>/swap/", views.swap, name="opposition_unit_swap"),
    path("sides/units/<uuid:npc_id>/remove/", views.remove, name="opposition_unit_remove"),
]
