from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.printing import urls, views

FEATURE = Feature(
    name="printing",
    commands=commands_in(views),
    pages=urls.urlpatterns,
)
