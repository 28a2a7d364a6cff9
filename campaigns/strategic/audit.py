"""A game's state must agree with the purses, units and battles around it. A fault names nothing that is sealed."""

from collections import Counter
from collections.abc import Iterator
from uuid import UUID

from campaigns.battles.models import Battle
from campaigns.core.models import Campaign, Force
from campaigns.roster.models import Unit
from campaigns.strategic.models import Encounter, StrategicGame
from rules.strategic.state import Stage


def _live(campaign: Campaign) -> list[StrategicGame]:
    return list(StrategicGame.objects.filter(campaign=campaign, over=False, void=False))


def held_forces(campaign: Campaign) -> dict[UUID, str]:
    """The forces that a game holds, and its name. A campaign force is free until it musters."""
    held = {}
    for row in _live(campaign):
        game = row.unsealed()
        for side, pk in enumerate(row.force_ids):
            if side in row.raised or game.stage != Stage.MUSTER or side not in game.waiting:
                held[pk] = str(row)
    return held


def faults(campaign: Campaign) -> Iterator[str]:
    purses: dict[UUID, int] = {}
    fights, rows = set(), _live(campaign)
    units = {str(unit.pk): unit for unit in Unit.objects.filter(campaign=campaign)} if rows else {}
    if max(Counter(pk for row in rows for pk in row.force_ids).values(), default=0) > 1:
        yield "A force is in two strategic games at once."
    for row in rows:
        # A house rule that is not known raises here, and the audit names it.
        row.rules_in(campaign)
        game = row.unsealed()
        purses |= zip(row.force_ids, game.purses, strict=True)
        fights |= {(row.pk, fight.number) for fight in game.open_fights}
        if not game.waiting:
            yield f"{row} waits for nobody."
        for piece in game.pieces.values():
            unit = units.get(piece.recruit.source)
            if unit is None or unit.force_id != row.force_ids[piece.side] or unit.active == piece.gone:
                yield f"{piece.name} in {row} is out of step with its unit."
            elif unit.active and unit.damage != piece.damage:
                yield f"{piece.name} in {row} differs from its unit in damage."
    for force in Force.objects.filter(campaign=campaign):
        if force.points != purses.get(force.pk, 0):
            yield f"{force} holds {force.points} strategic points, and its game says {purses.get(force.pk, 0)}."
    under_way = Encounter.objects.filter(campaign=campaign, battle__status__in=Battle.OPEN)
    if fights != set(under_way.values_list("game", "number")):
        yield "The open strategic fights are not those whose battles are open."
