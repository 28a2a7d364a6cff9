"""Units, their crews and the CP that built them must agree."""

from collections import Counter
from collections.abc import Iterator
from uuid import UUID

from campaigns.core.house_rules import set_house_rules
from campaigns.core.models import Campaign, Category, Entry, Line
from campaigns.roster.models import Crew, Lance, Unit
from rules.chaos.crews import DEADLY_WOUNDS
from rules.chaos.infantry import troop_condition


def faults(campaign: Campaign) -> Iterator[str]:
    crews = {crew.pk: crew for crew in Crew.objects.filter(campaign=campaign)}
    # A platoon keeps the condition that the rules of its day gave it.
    rules_changed = Entry.objects.filter(campaign=campaign, kind=set_house_rules.kind).exists()
    lances = dict(Lance.objects.filter(campaign=campaign).values_list("pk", "force"))
    planned: Counter[UUID] = Counter()
    for unit in Unit.objects.filter(campaign=campaign).select_related("force"):
        crew = crews.get(unit.crew_id) if unit.crew_id else None
        if unit.force.retired:
            yield f"{unit} belongs to a force that was undone."
        if unit.crew_id and not (
            crew and crew.active and unit.active and (crew.force_id, crew.kind) == (unit.force_id, unit.kind)
        ):
            yield f"{unit} has a crew that cannot serve in it."
        if unit.troops and unit.active:
            condition = troop_condition(
                campaign.rules, unit.spec, casualties=unit.casualties, damaged_suits=unit.damaged_suits
            )
            misjudged = unit.damage != condition and not rules_changed
            if not crew or unit.strength < 1 or unit.damaged_suits > unit.strength or misjudged:
                yield f"The troopers of {unit} do not add up."
        if unit.lance_id and lances.get(unit.lance_id) != unit.force_id:
            yield f"{unit} is in a lance that its force does not have."
        if unit.awaits and not unit.provisional:
            yield f"{unit} was accepted without a design."
        planned[unit.force_id] += unit.cp_halves
    for crew in crews.values():
        if crew.active and crew.wounds >= DEADLY_WOUNDS:
            yield f"{crew} serves with {crew.wounds} wounds."
    if any(
        commanders > 1 for commanders in Counter(crew.force_id for crew in crews.values() if crew.commander).values()
    ):
        yield "A force has more than one commander."
    spent: Counter[UUID] = Counter()
    for force, amount in Line.objects.filter(campaign=campaign, category=Category.CONSTRUCTION).values_list(
        "force", "amount"
    ):
        spent[force] -= amount
    if +spent != +planned:
        yield "The CP in the ledger are not those that the units cost."
