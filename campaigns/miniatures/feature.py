from campaigns.core.features import Feature
from campaigns.miniatures import export

FEATURE = Feature(name="miniatures", transfer=export.TABLES)
