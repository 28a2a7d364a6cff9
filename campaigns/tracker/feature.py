from typing import cast

from django.utils.functional import SimpleLazyObject

from campaigns.core.commands import commands_in
from campaigns.core.features import Feature, Routes
from campaigns.opposition.reveals import RevealHook
from campaigns.tracker import api, audit, export, todos, urls, views
from campaigns.tracker.menu import menu
from campaigns.tracker.report import fill_in_the_enemy

FEATURE = Feature(
    name="tracker",
    commands=commands_in(views),
    pages=urls.urlpatterns,
    site_pages=urls.site_patterns,
    # Its schema lists the verbs of later features, which are not loaded yet.
    api=cast(Routes, SimpleLazyObject(api.calls)),
    menu=menu,
    todos=todos.todos,
    transfer=export.TABLES,
    audit=audit.faults,
    provides=[RevealHook(fill_in_the_enemy)],
)
