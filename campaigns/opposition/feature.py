from django.urls import path

from campaigns.battles.foes import FoeSource
from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.opposition import audit, commanders, export, reads, selectors, todos, views

FEATURE = Feature(
    name="opposition",
    commands=commands_in(views),
    pages=[path("battles/<uuid:battle_id>/sides/", views.forces, name="opposition")],
    api=reads.urlpatterns,
    todos=todos.todos,
    transfer=export.TABLES,
    audit=audit.faults,
    provides=[FoeSource(selectors.foes, selectors.kinds_in_view), commanders.SeatWatcher()],
)
