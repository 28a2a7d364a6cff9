from campaigns.core.features import Feature
from campaigns.home import api, reads, urls

FEATURE = Feature(
    name="home",
    pages=urls.urlpatterns,
    site_pages=urls.site_patterns,
    api=[*api.urlpatterns, *reads.urlpatterns],
)
