from campaigns.core.api.commands import call_of
from campaigns.core.features import features

urlpatterns = [call for feature in features() for call in (*feature.api, *map(call_of, feature.commands))]
