from campaigns.core.export import Exported
from campaigns.imports.models import Upload

TABLES = [Exported(Upload, carried=False, account="user")]
