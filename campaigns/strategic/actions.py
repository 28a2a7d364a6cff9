"""A side's moves in a turn. What is sealed is shown only in the mover's own preview."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from campaigns.catalogue.models import Design
from campaigns.core.action import action
from campaigns.core.operation import Operation
from campaigns.strategic.making import recruits
from campaigns.strategic.models import Encounter, StrategicGame
from campaigns.strategic.table import Table
from rules.dice import checked
from rules.names import count, listed
from rules.refusal import Refusal
from rules.strategic import accounts, ending, flow, moves, storage
from rules.strategic.costs import DEPLOYED, Role
from rules.strategic.state import OBJECTIVES, Edge, Order, Question, Site, Stage
from rules.strategic.state import Game as State
from rules.working import number


def _quote(table: Table, after: State) -> None:
    if table.op.previewing:
        parts, left = accounts.bill(after, table.side), accounts.left(after, table.side)
        table.op.show(*(part for part in parts if part.value), left)
        cost = sum(part.whole for part in parts)
        table.op.outcome.headline = f"{'Earns' if cost < 0 else 'Costs'} {abs(cost):,}, leaves {max(left.whole, 0):,}"


@action("strategic.turn")
def begin_turn(op: Operation, *, game: StrategicGame, faces: Sequence[int] | None = None, at: str = "") -> None:
    """`faces` are real dice: for each objective its distance (but not in the Fast Way), its value and its type."""
    table = Table.of(op, game, at)
    after = moves.begin_turn(table.rules, table.game, table.side)
    if faces is not None:
        if not op.campaign.typed_dice:
            raise Refusal("In this campaign the server rolls all dice.", field="dice")
        table.faces = list(checked(faces, len(OBJECTIVES) * (3 if after.fast else 5), 6))
    table.play(after, f"Turn {after.number} of {game} began")


@action("strategic.orders")
def give_orders(op: Operation, *, game: StrategicGame, orders: Mapping[int, Order], at: str = "") -> None:
    table = Table.of(op, game, at)
    after = moves.give_orders(table.rules, table.game, table.side, orders)
    _quote(table, after)
    if op.previewing:
        for site in Site:
            there = after.with_turn(site=site)
            sent = [f"{role.replace('_', ' ')} {n}" for role in DEPLOYED if (n := len(there.here(table.side, role)))]
            if sent:
                op.note(f"At {after.name_of(site)}: {listed(sent)}.")
        home = [after.post(piece).role for piece in after.army(table.side)]
        op.note(f"{home.count(Role.RESERVE)} in reserve, and {home.count(Role.INACTIVE)} inactive.")
    table.play(after, f"{table.force} sealed its orders for turn {after.number}")


@action("strategic.site")
def go_to(op: Operation, *, game: StrategicGame, site: Site | None, at: str = "") -> None:
    table = Table.of(op, game, at)
    after = moves.go_to(table.rules, table.game, table.side, site)
    table.play(after, f"{table.force} went on to {after.name_of(site) if site else 'the bases'}")


@action("strategic.reinforce")
def reinforce(op: Operation, *, game: StrategicGame, keys: Sequence[int], at: str = "") -> None:
    table = Table.of(op, game, at)
    after = moves.reinforce(table.rules, table.game, table.side, keys)
    _quote(table, after)
    table.play(after, f"{table.force} answered the alarm at its base")


@action("strategic.scouts")
def send_scouts(op: Operation, *, game: StrategicGame, keys: Sequence[int], at: str = "") -> None:
    """`keys` advance, and the rest fall back."""
    table = Table.of(op, game, at)
    after = moves.send_scouts(table.rules, table.game, table.side, keys)
    if op.previewing:
        op.show(points := flow.scouted(table.rules, after, 1 - table.side)[0])
        op.outcome.headline = count(points.whole, "scouting point")
    table.play(after, f"{table.force} moved its scouts")


@action("strategic.reveal")
def reveal(op: Operation, *, game: StrategicGame, keys: Sequence[int], at: str = "") -> None:
    table = Table.of(op, game, at)
    after = moves.reveal(table.rules, table.game, table.side, keys)
    points, cover = flow.scouted(table.rules, after, table.side)
    op.show(points, cover)
    op.outcome.headline = f"{number(cover.value)} against {number(points.value)}"
    table.play(after, f"{table.force} revealed {count(len(set(keys)), 'unit')} to the scouts", shows=True)


@action("strategic.question")
def ask(op: Operation, *, game: StrategicGame, question: Question | None, at: str = "") -> None:
    table = Table.of(op, game, at)
    after = moves.ask(table.rules, table.game, table.side, question)
    table.play(after, f"{table.force} {'asked a question' if question else 'has no more questions'}")


@action("strategic.answer")
def answer(op: Operation, *, game: StrategicGame, yes: bool | None, at: str = "") -> None:
    table = Table.of(op, game, at)
    table.play(moves.answer(table.rules, table.game, table.side, yes), f"{table.force} replied to a question")


@action("strategic.commit")
def commit(op: Operation, *, game: StrategicGame, roles: Mapping[int, Role], at: str = "") -> None:
    table = Table.of(op, game, at)
    after = moves.commit(table.rules, table.game, table.side, roles)
    _quote(table, after)
    assert after.turn.site
    table.play(after, f"{table.force} sealed its commitment at {after.name_of(after.turn.site)}")


@action("strategic.pursue")
def pursue(op: Operation, *, game: StrategicGame, keys: Sequence[int], at: str = "") -> None:
    table = Table.of(op, game, at)
    after = moves.pursue(table.rules, table.game, table.side, keys)
    table.play(after, f"{table.force} {'gave chase' if keys else 'let the enemy go'}")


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
    table = Table.of(op, game, at)
    after = ending.loot(table.rules, table.game, table.side, steal, destroy, points)
    taken = sum(worked.whole for worked in after.turn.log[-1].workings)
    op.outcome.headline = f"{taken:,} of {ending.loot_allowed(after, table.side):,}"
    table.play(after, f"{table.force} looted the enemy's base")


@action("strategic.refit")
def end_turn(
    op: Operation, *, game: StrategicGame, repairs: Sequence[int] = (), designs: Sequence[Design] = (), at: str = ""
) -> None:
    table = Table.of(op, game, at)
    after = ending.refit(table.rules, table.game, table.side, repairs, recruits(table, designs))
    parts = (*accounts.bill(table.game, table.side), accounts.won(table.game, table.side))
    op.show(*(part for part in parts if part.value))
    table.play(after, f"{table.force} ended turn {table.game.number}")


@action("strategic.ground")
def choose_ground(op: Operation, *, encounter: Encounter, edge: Edge | None = None, maps: Sequence[str] = ()) -> None:
    table = Table.of(op, op.get(StrategicGame, encounter.game_id))
    after = moves.choose_ground(table.rules, table.game, table.side, encounter.number, edge, maps)
    chosen = moves.open_fight(after, encounter.number).ground
    op.save(encounter, fight=storage.dump(replace(encounter.setup, ground=chosen)))
    table.play(after, f"{table.force} chose its ground for {table.battles()[encounter.number]}")
    op.outcome.page = encounter.path


@action("strategic.result")
def concede_fight(op: Operation, *, encounter: Encounter) -> None:
    table = Table.of(op, op.get(StrategicGame, encounter.game_id))
    after = moves.concede_fight(table.rules, table.game, table.side, encounter.number)
    table.require_no_report(encounter.number)
    table.play(after, f"{table.force} conceded {table.battles()[encounter.number]}")


@action("strategic.result")
def offer_result(op: Operation, *, encounter: Encounter, winner: int | None) -> None:
    """With no shot fired. It stands once both sides have offered the same."""
    table = Table.of(op, op.get(StrategicGame, encounter.game_id))
    if winner not in (None, 0, 1):
        raise Refusal("Name one of the two sides, or a draw.", field="result")
    after = moves.offer_result(table.rules, table.game, table.side, encounter.number, winner)
    table.require_no_report(encounter.number)
    agreed = len(after.open_fights) < len(table.game.open_fights)
    battle = table.battles()[encounter.number]
    table.play(after, f"{table.force} {'agreed to' if agreed else 'proposed'} a result for {battle}")


@action("strategic.concede")
def concede_game(op: Operation, *, game: StrategicGame) -> None:
    table = Table.of(op, game)
    force = table.force
    if table.game.stage == Stage.MUSTER:
        op.note("It had not begun, so nobody wins.")
        table.record(f"{force} called off {game}")
        table.make_void()
        return
    table.require_no_report()
    op.note("Every order of every turn is opened to all.")
    after = ending.concede(table.rules, table.game, table.side)
    winner = 1 - table.side
    op.outcome.headline = f"{after.names[winner]} wins, {after.scores[winner]:,} to {after.scores[table.side]:,}"
    op.outcome.quotes.append(op.outcome.headline)
    table.play(after, f"{force} conceded {game}")
