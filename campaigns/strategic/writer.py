"""A game within one operation: it takes each new state from the rules, and keeps the campaign's rows in step."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from campaigns.battles.deployment import call_off
from campaigns.battles.models import Battle, Deployment
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Category, Currency, Force
from campaigns.core.operation import Operation
from campaigns.core.rights import seat_of
from campaigns.roster.models import Unit
from campaigns.strategic import armies
from campaigns.strategic.models import Encounter, PastTurn, StrategicGame, columns
from rules.strategic import fights, flow, storage
from rules.strategic.state import FIGHTING, SIDES, Clash, Fight, Stage
from rules.strategic.state import Game as State

ENGAGEMENT = "strategic"


class GameWriter:
    def __init__(self, op: Operation, row: StrategicGame, at: str = "") -> None:
        """`at` is the moment for which the caller's form was drawn."""
        self.op, self.row = op, row
        self.game, self.rules = row.unsealed(), row.rules_in(op.campaign)
        self.forces = [op.get(Force, pk) for pk in row.force_ids]
        self.faces: list[int] = []
        self.settling: Battle | None = None
        if at and at != self.game.moment:
            raise Conflict("The game has moved on since that page was drawn. Go back to the game.")

    @classmethod
    def of(cls, op: Operation, row: StrategicGame, at: str = "") -> "GameWriter":
        if not row.live:
            raise Conflict(f"{row} is {'void' if row.void else 'over'}.")
        return cls(op, row, at)

    @property
    def own_side(self) -> int | None:
        return next((side for side in SIDES if seat_of(self.op, self.forces[side], self.op.member.pk)), None)

    @property
    def side(self) -> int:
        """A GM has no say in a side's choices, since making them would show its secrets."""
        if (side := self.own_side) is None:
            raise Forbidden(f"Only the players of {self.row} can do that. A GM can pass a side over.")
        return side

    @property
    def force(self) -> Force:
        return self.forces[self.side]

    def record(self, summary: str) -> None:
        self.op.record(summary, page=self.row.path, game=str(self.row.pk), round=self.row.round)

    def play(self, after: State, summary: str, *, shows: bool = False) -> None:
        """Take a move's result, and whatever follows from it. A preview stops before any secret or die is touched.
        `shows` says that the move itself reveals something."""
        op, before = self.op, self.game
        self.record(summary)
        for payment in after.payments:
            op.post(self.forces[payment.side], Currency.POINTS, payment.amount, Category.STRATEGIC, payment.label)
        after = replace(after, payments=())
        if op.previewing:
            self._note_news(after)
            op.outcome.awaits_dice = after.stage == Stage.ROLL and not after.waiting
            return
        op.check_price()
        if shows or flow.opens_secrets(after):
            op.reveal()
        after = flow.proceed(self.rules, after, self._roll)
        self._note_news(after)
        if before.stage == Stage.ROLL and after.stage == Stage.ORDERS:
            op.save(self.row, round=op.campaign.last_entry + 1)
        self.store(after)

    def _roll(self, label: str, count: int) -> tuple[int, ...]:
        typed: Sequence[int] | None = self.faces[:count] or None
        del self.faces[:count]
        self.op.roll(label, typed=typed, count=count)
        return tuple(self.op.outcome.rolls[-1].faces)

    def _note_news(self, after: State) -> None:
        earlier, log = self.game.turn.log, (after.ended or after).turn.log
        for note in log[len(earlier) :] if log[: len(earlier)] == earlier else log:
            self.op.note(note.text)
            self.op.show(*note.workings)

    def store(self, after: State) -> None:
        op, row, before = self.op, self.row, self.game
        after = armies.follow(op, row, before, after)
        if after.ended:
            armies.rest(op, after.ended)
            op.save(PastTurn(game=row, number=after.ended.number, **columns(replace(after.ended, pieces=after.pieces))))
        self.game = after = replace(after, ended=None)
        op.save(row, over=after.stage == Stage.OVER, **columns(after))
        self.match_battles()
        if not row.live:
            armies.release(op, row)
        asked_anew = after.turn.question != before.turn.question or set(after.waiting) - set(before.waiting)
        if not row.live or after.moment != before.moment or asked_anew:
            self.wind_clock()

    def wind_clock(self) -> None:
        """Fights are played at a table, in their own time."""
        op, row = self.op, self.row
        timed = row.live and self.game.stage not in FIGHTING
        op.save(row, deadline=op.now + timedelta(hours=row.hours) if timed and row.hours else None)
        if row.deadline:
            op.wake_at(row.deadline)

    def battles(self) -> dict[int, Battle]:
        """By the number of the fight."""
        encounters = self.op.rows(Encounter, game=self.row)
        self.op.cache.load(Battle, (each.battle_id for each in encounters))
        return {each.number: self.op.get(Battle, each.battle_id) for each in encounters}

    def require_no_report(self, number: int | None = None) -> None:
        """Otherwise a side could dodge the losses in a report by giving way."""
        for each, battle in self.battles().items():
            if number in (None, each) and battle.status in (Battle.Status.FILED, Battle.Status.DISPUTED):
                raise Conflict(f"A report of {battle} is waiting. Confirm it first, or have it taken back.")

    def match_battles(self) -> None:
        """Each open fight has a battle, and no other battle stays open."""
        op, battles = self.op, self.battles()
        wanted = {fight.number: fight for fight in self.game.open_fights if self.row.live}
        for number, battle in battles.items():
            if number not in wanted and battle.status in Battle.OPEN and battle != self.settling:
                call_off(op, battle)
        for number, fight in wanted.items():
            if number not in battles:
                self._start_battle(fight)

    def _start_battle(self, fight: Fight) -> None:
        op, game = self.op, self.game
        name = f"Turn {game.number}: {fights.title_of(game, fight)}"[:120]
        first, second = self.forces
        battle = op.save(
            Battle(force=first, opponent=second, name=name, engagement=ENGAGEMENT, status=Battle.Status.FIGHTING)
        )
        pieces = sorted((game.pieces[key] for key in fight.pieces), key=lambda piece: (piece.side, piece.key))
        units = armies.units_of(op, pieces)
        for piece in pieces:
            unit: Unit = units[piece.key]
            crew = armies.pilot_of(op, self.row, unit)
            op.save(Deployment(battle=battle, unit=unit, crew=crew, unit_name=piece.name, crew_name=crew.name))
        aim = fights.aim_of(game, fight)
        encounter = Encounter(
            game=self.row, battle=battle, number=fight.number, fight=storage.dump(fight), aim=aim or ""
        )
        op.save(
            encounter,
            value=game.turn.objectives[fight.site].value if aim else 0,
            turns=0 if fight.clash == Clash.RAID else int(self.rules["strategic.turn.fight_turns"]),
            units=[[piece.recruit.source, piece.name] for piece in pieces],
        )
        op.announce(f"{fights.title_of(game, fight)}: to battle.", self.row.path)

    def make_void(self) -> None:
        self.op.save(self.row, void=True, deadline=None)
        self.match_battles()
        armies.release(self.op, self.row)


def live_games_of(op: Operation, force_id: UUID) -> list[StrategicGame]:
    return [game for game in op.rows(StrategicGame, over=False, void=False) if force_id in game.force_ids]
