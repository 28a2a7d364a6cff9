from campaigns.core.features import Feature
from campaigns.printing import urls
from campaigns.printing.downloads import DOWNLOADS

FEATURE = Feature(name="printing", commands=DOWNLOADS, pages=urls.urlpatterns)
