from django.urls import include, path

from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.models import Campaign
from campaigns.core.seals import PublicPage
from campaigns.story import date_views, export, reads, urls, views
from campaigns.story.dating import PastDates
from campaigns.story.menu import menu
from campaigns.story.models import PublicLink


def public_path(campaign: Campaign) -> str | None:
    link = PublicLink.objects.filter(campaign=campaign).first()
    return link.path if link else None


FEATURE = Feature(
    name="story",
    commands=commands_in(views, date_views),
    pages=urls.urlpatterns,
    site_pages=[path("story/<slug:token>/", include("campaigns.story.public_urls"))],
    api=reads.urlpatterns,
    menu=menu,
    transfer=export.TABLES,
    provides=[PublicPage(public_path), PastDates()],
)
