from typing import Annotated

from msgspec import Meta

from campaigns.core.export import Exported
from campaigns.formats.limits import NAME
from campaigns.formats.miniature_lists import MOST_OF_A_CHASSIS, MOST_ROWS
from campaigns.miniatures.models import Collection

Chassis = Annotated[str, Meta(min_length=1, max_length=NAME)]
Count = Annotated[int, Meta(ge=1, le=MOST_OF_A_CHASSIS)]
Counts = Annotated[dict[Chassis, Count], Meta(max_length=MOST_ROWS)]

TABLES = [Exported(Collection, {"counts": Counts})]
