from campaigns.catalogue.export import FIGURES, PLACE, fill_build
from campaigns.core.export import Exported
from campaigns.core.export.shapes import Id, Record, Small, Working
from campaigns.market.models import RollStock, Search


class SaleRequest(Record):
    units: list[Id]
    owners: list[str]


class RollRequest(Record):
    search: Id
    target: Small = 0


TABLES = [
    Exported(RollStock),
    Exported(
        Search,
        {**FIGURES, **PLACE, "working": Working},
        requests={"market.sell": SaleRequest, "market.roll": RollRequest},
        fill=fill_build,
    ),
]
