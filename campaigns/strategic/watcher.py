"""What strategic games have to say about seats, disbanding, undo and deadlines."""

from collections.abc import Iterator
from functools import partial

from django.db.models import Q

from campaigns.core.models import Campaign, Force, Member, Seat
from campaigns.core.operation import Operation
from campaigns.core.watchers import Deadline, Watcher
from campaigns.strategic.gm_actions import pass_at_deadline
from campaigns.strategic.models import StrategicGame
from campaigns.strategic.writer import GameWriter, live_games_of
from rules.refusal import Refusal
from rules.strategic import ending
from rules.strategic.state import UNDER_ORDERS, Stage


class StrategicWatcher(Watcher):
    def seating(self, op: Operation, force: Force, member: Member) -> None:
        for row in live_games_of(op, force.pk):
            game, side = row.unsealed(), row.force_ids.index(force.pk)
            if any(seat.force_id == row.force_ids[1 - side] for seat in op.rows(Seat, member=member)):
                raise Refusal(f"{member} plays {game.names[1 - side]} in {row}, and nobody plays both sides.")
            unsealed = game.stage == Stage.ROLL or (game.stage == Stage.MUSTER and side in game.waiting)
            if not unsealed:
                raise Refusal(f"{force} holds sealed orders in {row}. A player can join it between two turns.")

    def disbanding(self, op: Operation, force: Force) -> None:
        for row in live_games_of(op, force.pk):
            raise Refusal(f"{force} is in {row}. Concede that, or have a GM void it.")

    def undone(self, op: Operation) -> None:
        """What was seen cannot be unseen, so undoing a reveal voids its turn, and undoing the muster's the game."""
        touched = StrategicGame.objects.filter(Q(first__in=op.changed) | Q(second__in=op.changed), campaign=op.campaign)
        for row in map(op.cache.keep, touched):
            if row.retired or row.over:
                continue
            seen = {e.answer["round"] for e in op.undoes if e.revealed and e.answer.get("game") == str(row.pk)}
            op.save(row, spoiled=sorted({*row.spoiled, *seen}))
            writer = GameWriter(op, row)
            if row.void or (writer.game.stage == Stage.MUSTER and 0 in row.spoiled):
                if not row.void:
                    op.note(f"That undoes a reveal, so {row} is void.")
                writer.make_void()
            elif row.round in row.spoiled and writer.game.stage in UNDER_ORDERS:
                op.note(f"That undoes a reveal, so turn {writer.game.number} of {row} is void, and starts over.")
                writer.store(ending.void_turn(writer.game))
            elif row.pk in op.changed or any(battle.pk in op.changed for battle in writer.battles().values()):
                writer.match_battles()
                writer.wind_clock()

    def deadlines(self, campaign: Campaign) -> Iterator[Deadline]:
        for game in StrategicGame.objects.filter(campaign=campaign, over=False, void=False):
            if game.deadline:
                yield Deadline(game.deadline, partial(pass_at_deadline, game=game))
