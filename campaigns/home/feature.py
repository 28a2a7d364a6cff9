from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.home import api, reads, urls, views
from campaigns.home.menu import menu

FEATURE = Feature(
    name="home",
    commands=commands_in(views),
    menu=menu,
    pages=urls.urlpatterns,
    site_pages=urls.site_patterns,
    api=[*api.urlpatterns, *reads.urlpatterns],
)
