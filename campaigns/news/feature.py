from campaigns.core.export import Exported
from campaigns.core.features import Feature
from campaigns.news.models import Announcement, Coverage

FEATURE = Feature(name="news", transfer=[Exported(Announcement), Exported(Coverage, carried=False)])
