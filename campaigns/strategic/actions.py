"""A side's moves in a turn. What is sealed is shown only in the mover's own preview."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from campaigns.catalogue.models import Design
from campaigns.core.action import action
from campaigns.core.operation import Operation
from campaigns.strategic.making import recruits
from campaigns.strategic.models import Encounter, StrategicGame
from campaigns.strategic.writer import GameWriter
from rules.dice import checked
from rules.names import count, listed
from rules.refusal import Refusal
from rules.strategic import accounts, ending, flow, moves, storage
from rules.strategic.costs import DEPLOYED, Role
from rules.strategic.state import OBJECTIVES, Edge, Order, Question, Site, Stage
from rules.strategic.state import Game as State
from rules.working import number


def _quote(writer: GameWriter, after: State) -> None:
    if writer.op.previewing:
        parts, left = accounts.bill(after, writer.side), accounts.left(after, writer.side)
        writer.op.show(*(part for part in parts if part.value), left)
        cost = sum(part.whole for part in parts)
        writer.op.outcome.headline = f"{'Earns' if cost < 0 else 'Costs'} {abs(cost):,}, leaves {max(left.whole, 0):,}"


@action("strategic.turn")
def begin_turn(op: Operation, *, game: StrategicGame, faces: Sequence[int] | None = None, at: str = "") -> None:
    """`faces` are real dice: for each objective its distance (but not in the Fast Way), its value and its type."""
    writer = GameWriter.of(op, game, at)
    after = moves.begin_turn(writer.rules, writer.game, writer.side)
    if faces is not None:
        if not op.campaign.typed_dice:
            raise Refusal("In this campaign the server rolls all dice.", field="dice")
        writer.faces = list(checked(faces, len(OBJECTIVES) * (3 if after.fast else 5), 6))
    writer.play(after, f"Turn {after.number} of {game} began")


@action("strategic.orders")
def give_orders(op: Operation, *, game: StrategicGame, orders: Mapping[int, Order], at: str = "") -> None:
    writer = GameWriter.of(op, game, at)
    after = moves.give_orders(writer.rules, writer.game, writer.side, orders)
    _quote(writer, after)
    if op.previewing:
        for site in Site:
            there = after.with_turn(site=site)
            sent = [f"{role.replace('_', ' ')} {n}" for role in DEPLOYED if (n := len(there.here(writer.side, role)))]
            if sent:
                op.note(f"At {after.name_of(site)}: {listed(sent)}.")
        home = [after.post(piece).role for piece in after.army(writer.side)]
        op.note(f"{home.count(Role.RESERVE)} in reserve, and {home.count(Role.INACTIVE)} inactive.")
    writer.play(after, f"{writer.force} sealed its orders for turn {after.number}")


@action("strategic.site")
def go_to(op: Operation, *, game: StrategicGame, site: Site | None, at: str = "") -> None:
    writer = GameWriter.of(op, game, at)
    after = moves.go_to(writer.rules, writer.game, writer.side, site)
    writer.play(after, f"{writer.force} went on to {after.name_of(site) if site else 'the bases'}")


@action("strategic.reinforce")
def reinforce(op: Operation, *, game: StrategicGame, keys: Sequence[int], at: str = "") -> None:
    writer = GameWriter.of(op, game, at)
    after = moves.reinforce(writer.rules, writer.game, writer.side, keys)
    _quote(writer, after)
    writer.play(after, f"{writer.force} answered the alarm at its base")


@action("strategic.scouts")
def send_scouts(op: Operation, *, game: StrategicGame, keys: Sequence[int], at: str = "") -> None:
    """`keys` advance, and the rest fall back."""
    writer = GameWriter.of(op, game, at)
    after = moves.send_scouts(writer.rules, writer.game, writer.side, keys)
    if op.previewing:
        op.show(points := flow.scouted(writer.rules, after, 1 - writer.side)[0])
        op.outcome.headline = count(points.whole, "scouting point")
    writer.play(after, f"{writer.force} moved its scouts")


@action("strategic.reveal")
def reveal(op: Operation, *, game: StrategicGame, keys: Sequence[int], at: str = "") -> None:
    writer = GameWriter.of(op, game, at)
    after = moves.reveal(writer.rules, writer.game, writer.side, keys)
    points, cover = flow.scouted(writer.rules, after, writer.side)
    op.show(points, cover)
    op.outcome.headline = f"{number(cover.value)} against {number(points.value)}"
    writer.play(after, f"{writer.force} revealed {count(len(set(keys)), 'unit')} to the scouts", shows=True)


@action("strategic.question")
def ask(op: Operation, *, game: StrategicGame, question: Question | None, at: str = "") -> None:
    writer = GameWriter.of(op, game, at)
    after = moves.ask(writer.rules, writer.game, writer.side, question)
    writer.play(after, f"{writer.force} {'asked a question' if question else 'has no more questions'}")


@action("strategic.answer")
def answer(op: Operation, *, game: StrategicGame, yes: bool | None, at: str = "") -> None:
    writer = GameWriter.of(op, game, at)
    writer.play(moves.answer(writer.rules, writer.game, writer.side, yes), f"{writer.force} replied to a question")


@action("strategic.commit")
def commit(op: Operation, *, game: StrategicGame, roles: Mapping[int, Role], at: str = "") -> None:
    writer = GameWriter.of(op, game, at)
    after = moves.commit(writer.rules, writer.game, writer.side, roles)
    _quote(writer, after)
    assert after.turn.site
    writer.play(after, f"{writer.force} sealed its commitment at {after.name_of(after.turn.site)}")


@action("strategic.pursue")
def pursue(op: Operation, *, game: StrategicGame, keys: Sequence[int], at: str = "") -> None:
    writer = GameWriter.of(op, game, at)
    after = moves.pursue(writer.rules, writer.game, writer.side, keys)
    writer.play(after, f"{writer.force} {'gave chase' if keys else 'let the enemy go'}")


@action("strategic.loot")
def loot(
    op: Operation,
    *,
    game: StrategicGame,
    steal: Sequence[int] = (),
    destroy: Sequence[int] = (),
    points: int = 0,
    at: str = "",
) -> None:
    writer = GameWriter.of(op, game, at)
    after = ending.loot(writer.rules, writer.game, writer.side, steal, destroy, points)
    taken = sum(worked.whole for worked in after.turn.log[-1].workings)
    op.outcome.headline = f"{taken:,} of {ending.loot_allowed(after, writer.side):,}"
    writer.play(after, f"{writer.force} looted the enemy's base")


@action("strategic.refit")
def end_turn(
    op: Operation, *, game: StrategicGame, repairs: Sequence[int] = (), designs: Sequence[Design] = (), at: str = ""
) -> None:
    writer = GameWriter.of(op, game, at)
    after = ending.refit(writer.rules, writer.game, writer.side, repairs, recruits(writer, designs))
    parts = (*accounts.bill(writer.game, writer.side), accounts.won(writer.game, writer.side))
    op.show(*(part for part in parts if part.value))
    writer.play(after, f"{writer.force} ended turn {writer.game.number}")


@action("strategic.ground")
def choose_ground(op: Operation, *, encounter: Encounter, edge: Edge | None = None, maps: Sequence[str] = ()) -> None:
    writer = GameWriter.of(op, op.get(StrategicGame, encounter.game_id))
    after = moves.choose_ground(writer.rules, writer.game, writer.side, encounter.number, edge, maps)
    chosen = moves.open_fight(after, encounter.number).ground
    op.save(encounter, fight=storage.dump(replace(encounter.setup, ground=chosen)))
    writer.play(after, f"{writer.force} chose its ground for {writer.battles()[encounter.number]}")
    op.outcome.page = encounter.path


@action("strategic.result")
def concede_fight(op: Operation, *, encounter: Encounter) -> None:
    writer = GameWriter.of(op, op.get(StrategicGame, encounter.game_id))
    after = moves.concede_fight(writer.rules, writer.game, writer.side, encounter.number)
    writer.require_no_report(encounter.number)
    writer.play(after, f"{writer.force} conceded {writer.battles()[encounter.number]}")


@action("strategic.result")
def offer_result(op: Operation, *, encounter: Encounter, winner: int | None) -> None:
    """With no shot fired. It stands once both sides have offered the same."""
    writer = GameWriter.of(op, op.get(StrategicGame, encounter.game_id))
    if winner not in (None, 0, 1):
        raise Refusal("Name one of the two sides, or a draw.", field="result")
    after = moves.offer_result(writer.rules, writer.game, writer.side, encounter.number, winner)
    writer.require_no_report(encounter.number)
    agreed = len(after.open_fights) < len(writer.game.open_fights)
    battle = writer.battles()[encounter.number]
    writer.play(after, f"{writer.force} {'agreed to' if agreed else 'proposed'} a result for {battle}")


@action("strategic.concede")
def concede_game(op: Operation, *, game: StrategicGame) -> None:
    writer = GameWriter.of(op, game)
    force = writer.force
    if writer.game.stage == Stage.MUSTER:
        op.note("It had not begun, so nobody wins.")
        writer.record(f"{force} called off {game}")
        writer.make_void()
        return
    writer.require_no_report()
    op.note("Every order of every turn is opened to all.")
    after = ending.concede(writer.rules, writer.game, writer.side)
    winner = 1 - writer.side
    op.outcome.headline = f"{after.names[winner]} wins, {after.scores[winner]:,} to {after.scores[writer.side]:,}"
    op.outcome.quotes.append(op.outcome.headline)
    writer.play(after, f"{force} conceded {game}")
