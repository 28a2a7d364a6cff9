from django.urls import path

from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.reference import api, house_views, reads, urls, views
from campaigns.reference.menu import menu
from campaigns.reference.search import find_rules

FEATURE = Feature(
    name="reference",
    commands=commands_in(house_views, views),
    pages=urls.urlpatterns,
    site_pages=[
        path("rules/", views.public_tables, name="public_rules"),
        path("rules/calculators/", views.public_calculators, name="public_calculators"),
        path("rules/glossary/", views.public_glossary, name="public_glossary"),
    ],
    api=[*api.urlpatterns, *reads.urlpatterns],
    menu=menu,
    search=find_rules,
)
