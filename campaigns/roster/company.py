"""Starting a mercenary company in a `fortune` campaign: its crews, and first units that need no roll."""

from fractions import Fraction

from campaigns.catalogue.figures import ask_for_unknowns, purchase_price
from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import require_usable
from campaigns.catalogue.tables import table_for
from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.models import Category, Currency, Force
from campaigns.core.operation import Operation
from campaigns.core.rights import command, new_owner, require_owner
from campaigns.core.watchers import Watcher
from campaigns.roster.models import Crew, Unit
from campaigns.roster.purse import pay
from campaigns.roster.steps import acquire, crews_of, enlist, unit_of
from rules.names import listed
from rules.refusal import Refusal
from rules.units import TROOPS, WEIGHED, Kind, Rating, WeightClass

# A ready-made lance has two of each. One may cost at most this percentage of the company's C-bills.
READY_MADE = ((WeightClass.HEAVY, 19), (WeightClass.MEDIUM, 13))


class CompanyWatcher(Watcher):
    def founded(self, op: Operation, force: Force) -> None:
        if force.carried_over:
            return
        for place, (gunnery, piloting) in enumerate(op.rules.economy.starting_crews):
            commander = place == 0 and bool(op.rules["company.commanders"])
            enlist(op, force, Kind.MECH, name="", gunnery=gunnery, piloting=piloting, owner=None, commander=commander)


def _starting(op: Operation, force: Force) -> Force:
    command(op, force)
    if op.rules.economy.has_cp or not force.building or force.carried_over:
        raise Conflict(f"{force} is not choosing its first units. Use the market.")
    approvals.lapse(op, force)
    return force


def _first_crew(op: Operation, force: Force, kind: str) -> Crew | None:
    """The best idle crew learns the unit. Platoons and squads bring Regular troopers of their own."""
    if kind in TROOPS:
        return enlist(op, force, kind, name="", gunnery=4, piloting=5, owner=new_owner(op, force))
    spare = (crew for crew in crews_of(op, force) if crew.kind in WEIGHED and not unit_of(op, crew))
    idle = min(spare, key=lambda crew: (crew.gunnery, crew.piloting), default=None)
    return op.save(idle, kind=kind, owner=new_owner(op, force)) if idle and kind in WEIGHED else None


def _buy(op: Operation, force: Force, design: Design) -> Unit:
    require_usable(op, design)
    ask_for_unknowns(op, design.figures())
    paid = pay(op, force, purchase_price(op.rules, design), Category.MARKET, f"Bought {design}")
    crew = _first_crew(op, force, design.kind)
    unit = acquire(op, force, design.figures(), origin="Bought with the company", owner=new_owner(op, force), crew=crew)
    op.note(f"{crew}, {crew.skills}, takes it." if crew else "It has no crew yet.")
    op.record(f"{force} bought {unit} for {paid}", page=force.url("build"), id=str(unit.pk))
    return unit


@action("roster.outfit")
def buy_first_unit(op: Operation, *, force: Force, design: Design) -> None:
    _buy(op, _starting(op, force), design)


def _affordable(op: Operation, force: Force, weight: WeightClass, percent: int) -> list[Design]:
    """The designs on the company's own D-rated table that cost at most this much of its C-bills."""
    budget = force.cbills * Fraction(percent, 100)
    table = table_for(op.campaign, faction=force.faction, rating=Rating.D, kind=Kind.MECH, weight_class=weight)
    priced = [design for design, _ in table.weighted if design.bv and design.cost]
    if not (within := [design for design in priced if purchase_price(op.rules, design).value <= budget]):
        raise Refusal(f"{force} cannot afford a ready-made lance. Buy its units one by one.")
    return within


def buy_ready_made(op: Operation, force: Force) -> None:
    _starting(op, force)
    designs: list[Design] = []
    for offered in [_affordable(op, force, weight, percent) for weight, percent in READY_MADE] * 2:
        # The strongest, of a chassis that is not chosen yet if there is any.
        designs.append(max(offered, key=lambda new: (all(new.chassis != old.chassis for old in designs), new.bv)))
    units = [_buy(op, force, design) for design in designs]
    op.record(f"{force} bought {listed(str(unit) for unit in units)}", page=force.url("build"))


@action("roster.outfit")
def return_first_unit(op: Operation, *, unit: Unit) -> None:
    force = _starting(op, op.get(Force, unit.force_id))
    require_owner(op, force, unit.owner_id, str(unit))
    op.post(force, Currency.CBILLS, int(unit.worth), Category.MARKET, f"Returned {unit}", member_id=unit.owner_id)
    crew = op.get(Crew, unit.crew_id) if unit.crew_id else None
    op.retire(unit)
    if crew and crew.troops:
        op.retire(crew)
    elif crew:
        op.save(crew, kind=Kind.MECH, owner=None)
    op.record(f"{force} returned {unit}", page=force.url("build"))
