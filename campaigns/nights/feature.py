from campaigns.core.features import Feature
from campaigns.nights import export

FEATURE = Feature(name="nights", transfer=export.TABLES)
