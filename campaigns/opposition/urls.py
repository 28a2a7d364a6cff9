from django.urls import path

from campaigns.opposition import views

urlpatterns = [
    path("battles/<uuid:battle_id>/sides/", views.forces, name="opposition"),
    path("battles/<uuid:battle_id>/sides/generate/", views.generate, name="opposition_generate"),
    path("battles/<uuid:battle_id>/sides/add/", views.add, name="opposition_add"),
    path("sides/<uuid:muster_id>/reroll/", views.reroll_all, name="muster_reroll"),
    path("sides/<uuid:muster_id>/fit/", views.fit, name="muster_fit"),
    path("sides/<uuid:muster_id>/reveal/", views.reveal, name="muster_reveal"),
    path("sides/units/<uuid:npc_id>/pin/", views.pin, name="npc_pin"),
    path("sides/units/<uuid:npc_id>/reroll/", views.reroll, name="npc_reroll"),
    path("sides/units/<uuid:npc_id>/swap/", views.swap, name="npc_swap"),
    path("sides/units/<uuid:npc_id>/remove/", views.remove, name="npc_remove"),
]
