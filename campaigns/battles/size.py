"""How large a battle is."""

from collections.abc import Iterable, Sequence

from campaigns.battles.engagement import Limits, terms_of
from campaigns.battles.foes import FoeSource
from campaigns.battles.models import Battle, Deployment
from campaigns.core.features import provided
from campaigns.core.models import Member
from rules.chaos.tracks import mapsheets
from rules.ruleset import Ruleset
from rules.units import TROOPS
from rules.working import Worked


def mapsheets_for(rules: Ruleset, kinds: Sequence[str]) -> Worked:
    """From the kind of every unit on the table."""
    troops = sum(kind in TROOPS for kind in kinds)
    return mapsheets(rules, units=len(kinds) - troops, infantry=troops)


def counted_mapsheets(
    rules: Ruleset, battle: Battle, member: Member | None, own: Iterable[str] | None = None
) -> Worked | None:
    """An exact count, once the member can see every side; None is what everyone sees. `own` gives the kinds of the
    force's units, if they are not those that it has deployed."""
    others = next((kinds for source in provided(FoeSource) if (kinds := source.kinds(battle, member))), None)
    if others is None:
        return None
    deployed = Deployment.objects.filter(battle__in=battle.in_the_fight())
    deployed = deployed if own is None else deployed.exclude(battle=battle)
    return mapsheets_for(rules, [*others, *(own or ()), *deployed.values_list("unit__kind", flat=True)])


def set_mapsheets(limits: Limits) -> Worked | None:
    return Worked("Mapsheets").plus("As the track says", limits.mapsheets) if limits.mapsheets else None


def size_of(rules: Ruleset, battle: Battle, member: Member | None = None) -> list[Worked]:
    """As it was worked out at deployment, but for the last part, the mapsheets, if they can be counted by now."""
    size = [Worked.from_json(part) for part in battle.workings]
    if size and not battle.opponent_id and (sheets := counted_mapsheets(rules, battle, member)):
        size[-1] = set_mapsheets(terms_of(battle).limits) or sheets
    return size
