from django.urls import path

from campaigns.battles import audit, copying, export, menu, reads, report_views, selectors, todos, views
from campaigns.battles.correction import views as correction_views
from campaigns.core.audit import Deployments
from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.situation import CardPart

FEATURE = Feature(
    name="battles",
    commands=commands_in(views, report_views, copying, correction_views),
    menu=menu.menu,
    search=selectors.find_battles,
    pages=[
        path("battles/", views.battles, name="battles"),
        path("battles/<uuid:battle_id>/", views.battle, name="battle"),
    ],
    api=reads.urlpatterns,
    todos=todos.todos,
    transfer=export.TABLES,
    audit=audit.faults,
    provides=[CardPart(todos.fill_card), Deployments(todos.deployed)],
)
