"""A report that waits for a unit's Unknown Status to end."""

from collections.abc import Iterator

from campaigns.battles.drafts import awaited_key
from campaigns.battles.models import Battle, Deployment, Draft
from campaigns.core.models import Member
from campaigns.core.situation import Situation, follows
from campaigns.core.todos import Rank, Todo


@follows(Battle)
def _fighting(situation: Situation) -> bool:
    return Battle.objects.filter(campaign=situation.campaign, status=Battle.Status.FIGHTING).exists()


def _hidden_units(situation: Situation) -> list[Deployment]:
    """In battles whose report someone has begun by saying who holds the field."""
    begun = Draft.objects.filter(
        battle__campaign=situation.campaign, battle__status=Battle.Status.FIGHTING, values__has_key="holder"
    )
    awaited = {name for values in begun.values_list("values", flat=True) for name in values}
    if not any(name.startswith(awaited_key("")) for name in awaited):
        return []
    deployed = Deployment.objects.filter(battle__in=begun.values("battle")).select_related("battle", "unit")
    return [each for each in deployed if awaited_key(each.unit_id) in awaited]


def todos(situation: Situation, member: Member) -> Iterator[Todo]:
    for force in situation.forces_of(member) if situation.read(_fighting) else ():
        for battle in {each.battle for each in situation.read(_hidden_units) if each.unit.force_id == force.pk}:
            title, detail = f"End Unknown Status in {battle}", "The report waits for the damage that it hides."
            path = battle.url("tracker")
            yield Todo("seal", title, detail, "Tracker", path, rank=Rank.PRESSING, force=force, about=battle.pk)
