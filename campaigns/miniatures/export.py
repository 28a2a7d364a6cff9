from typing import Annotated

from msgspec import Meta

from campaigns.core.export import Exported
from campaigns.core.export.shapes import between
from campaigns.formats.limits import NAME
from campaigns.formats.miniature_lists import MOST_OF_A_CHASSIS, MOST_ROWS
from campaigns.miniatures.models import Collection

Chassis = Annotated[str, Meta(min_length=1, max_length=NAME)]
Counts = Annotated[dict[Chassis, between(1, MOST_OF_A_CHASSIS)], Meta(max_length=MOST_ROWS)]  # type: ignore[valid-type]

TABLES = [Exported(Collection, {"counts": Counts})]
