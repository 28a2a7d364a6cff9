"""A game, as far as one member may see it. Pages get a game's state from nowhere else."""

from collections.abc import Collection
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import QuerySet

from campaigns.battles.models import Battle
from campaigns.core.models import Campaign, Member
from campaigns.core.seals import forces_played, may_see
from campaigns.strategic.models import Encounter, PastTurn, Stored, StrategicGame
from rules.strategic import ending
from rules.strategic.knowledge import known_to
from rules.strategic.state import SIDES, Piece, Stage
from rules.strategic.state import Game as State


@dataclass(frozen=True)
class SeenGame:
    """`side` is the viewer's, if they play. `spoils` is what a looter finds: units, and points."""

    row: StrategicGame
    game: State
    side: int | None
    encounters: list[Encounter] = field(default_factory=list)
    spoils: tuple[list[Piece], int] | None = None

    @property
    def own(self) -> int:
        assert self.side is not None
        return self.side


def games_in(campaign: Campaign) -> QuerySet[StrategicGame]:
    return StrategicGame.objects.filter(campaign=campaign)


def game_seen(row: StrategicGame, played: Collection[UUID], stored: Stored | None = None) -> SeenGame:
    """Once a game is over, all of it is open. One that was voided keeps its secrets."""
    whole = (stored or row).unsealed()
    side = next((each for each in SIDES if may_see(row.force_ids[each], played=played, revealed=False)), None)
    looting = whole.stage == Stage.LOOT and side in whole.waiting
    spoils = ending.spoils(whole, side) if looting and side is not None else None
    return SeenGame(row, whole if row.over else known_to(whole, side), side, spoils=spoils)


class GameReader:
    """Games and their open fights, read once for any number of readers."""

    def __init__(self, rows: list[StrategicGame]) -> None:
        self._rows = rows
        fighting = Encounter.objects.filter(game__in=rows, battle__status__in=Battle.OPEN)
        self._fights = list(fighting.select_related("battle").order_by("number"))

    def seen_by(self, played: Collection[UUID]) -> list[SeenGame]:
        found = {row.pk: game_seen(row, played) for row in self._rows}
        for encounter in self._fights:
            found[encounter.game_id].encounters.append(encounter)
        return list(found.values())


def with_open_fights(rows: list[StrategicGame], member: Member) -> list[SeenGame]:
    return GameReader(rows).seen_by(forces_played(member)) if rows else []


def past_turn(dossier: SeenGame, number: int) -> SeenGame | None:
    row = dossier.row
    stored = PastTurn.objects.filter(game=row, number=number).first()
    played = [] if dossier.side is None else [row.force_ids[dossier.side]]
    return game_seen(row, played, stored) if stored else None
