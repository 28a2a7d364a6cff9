"""Who brings which miniatures to a table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from campaigns.battles.models import Battle, Deployment
from campaigns.core.models import Member
from campaigns.miniatures.selectors import Fielded, Shelves
from campaigns.opposition.models import NpcUnit
from campaigns.opposition.selectors import units_seen
from campaigns.opposition.strength import fielded


@dataclass(frozen=True)
class Line:
    """A model of this chassis for each of these units."""

    chassis: str
    units: list[str]


@dataclass(frozen=True)
class PackingList:
    """`missing` are the generated units that no listed model stands for. `listed` is whether anyone has listed any."""

    boxes: list[tuple[Member, list[Line]]]
    missing: list[Line]
    listed: bool

    @property
    def lacking(self) -> int:
        return sum(len(line.units) for line in self.missing) if self.listed else 0


def _lines(by_chassis: dict[str, list[str]]) -> list[Line]:
    return [Line(*each) for each in sorted(by_chassis.items())]


def pack(shelves: Shelves, units: Sequence[NpcUnit], players: Iterable[Fielded]) -> PackingList:
    """From the collections that the forces keep to, or from all if they keep to none."""
    owners = {owner for unit in units for owner in unit.muster.owners} or set(map(str, shelves.owners))
    stock = shelves.stock(owners, players)
    packed: dict[Member | None, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for unit in units:
        packed[stock.take(unit.chassis)][unit.chassis].append(f"ally {unit}" if unit.muster.allied else str(unit))
    for lender, loan in stock.loans:
        packed[lender][loan.chassis].append(f"the players' {loan.name}")
    boxes = [(member, _lines(packed[member])) for member in stock.lenders if member in packed]
    return PackingList(boxes, _lines(packed[None]), bool(shelves.owners))


def packing_list(battle: Battle, member: Member | None) -> PackingList | None:
    """For the generated units that the member may see, if there are any."""
    if battle.opponent_id or not (units := list(units_seen(battle, member))):
        return None
    deployed = Deployment.objects.filter(battle__in=battle.in_the_fight()).select_related("unit")
    return pack(Shelves(battle.campaign), units, fielded(deployed.only("unit_name", "unit__chassis", "unit__owner")))
