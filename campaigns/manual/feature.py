from django.urls import path

from campaigns.core.features import Feature
from campaigns.manual import views
from campaigns.manual.menu import menu
from campaigns.manual.search import find_headings

FEATURE = Feature(
    name="manual",
    pages=[path("help/", views.manual, name="help")],
    site_pages=[path("help/", views.public_manual, name="public_help")],
    menu=menu,
    search=find_headings,
)
