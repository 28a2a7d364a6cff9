"""Taps on the battle as a whole: turns, initiative, objectives, its end, and taking a tap back."""

from campaigns.battles.report import MOST_TIMES, Holder
from campaigns.core.errors import Forbidden
from campaigns.tracker import events
from campaigns.tracker.actions import MOST_TURNS
from campaigns.tracker.objectives import Objective, objectives_of
from campaigns.tracker.pending import LAST_TURN, AlreadyDone, InvalidTap, PendingTap, Result, Verb
from campaigns.tracker.provisions import SIDES
from campaigns.tracker.state import MARKERS, METHODS, PHONE, SHEETS
from campaigns.tracker.table import TrackerState
from campaigns.tracker.verbs.initiative import settle_initiative
from rules.markers.statuses import Status
from rules.refusal import Refusal

METHOD_NAMES = {
    PHONE: ("Phone sheets", "armor, heat and ammo"),
    SHEETS: ("Paper sheets", "tap only the result"),
    MARKERS: ("Hit markers", "count each hit here"),
}


def end_turn(tap: PendingTap) -> Result:
    turn, table = tap.this_turn(), tap.table
    if table.time_is_up or turn == LAST_TURN:
        raise AlreadyDone("Time is up. End the battle, or change the turn limit.")
    rolls = table.scene.engagement.end_phase(tap)
    event = events.TurnEnded(
        by=str(table.member.pk),
        held=[card.key for card in table.cards.values() if card.veiled],
        blind_to=[side for side in SIDES if not table.knows(side)],
        rolls=[roll for roll, _ in rolls],
    )
    sentences = [f"Turn {turn} ended", *(words for _, words in rolls), *["Time is up"] * (turn == table.turn_limit)]
    return event, ". ".join(sentences)


def initiative(tap: PendingTap) -> Result:
    tap.this_turn()
    if tap.state.winner:
        raise AlreadyDone(f"{tap.names[tap.state.winner]} has this turn's initiative already.")
    if "winner" not in tap.sent:
        return settle_initiative(tap, {})
    tap.require_real_dice()
    winner = tap.choice("winner", SIDES)
    return events.InitiativeSettled(winner), f"{tap.names[winner]} won the initiative"


def _objective(tap: PendingTap) -> Objective:
    objectives = objectives_of(tap.table)
    return objectives[tap.whole("place", 0, len(objectives) - 1)]


def objective(tap: PendingTap) -> Result:
    met, chosen = bool(tap.whole("on", 0, 1)), _objective(tap)
    goal = chosen.goal
    if chosen.met == met:
        raise AlreadyDone("That is marked already.")
    if goal.counted:
        return _scored(tap, chosen, int(met))
    clears = [goal.excludes] if met and goal.excludes is not None else []
    words = ("Penalty lifted", "Penalty") if goal.penalty else ("Objective no longer met", "Objective met")
    return events.ObjectiveMarked(chosen.place, met, clears), f"{words[met]}: {goal.name}"


def _scored(tap: PendingTap, chosen: Objective, times: int) -> Result:
    event = events.ObjectiveCounted(chosen.place, times - chosen.tallied - tap.state.scores[chosen.place])
    return event, f"{chosen.goal.name}: {times} {f'of {chosen.goal.most}' if chosen.goal.most else 'in all'}"


def score(tap: PendingTap) -> Result:
    chosen, by = _objective(tap), tap.whole("by", -MOST_TIMES, MOST_TIMES)
    if not chosen.goal.counted:
        raise InvalidTap("place", "That objective is not counted. Use `objective`.")
    if (times := min(max(chosen.times + by, 0), chosen.most)) == chosen.times:
        raise AlreadyDone(f"“{chosen.goal.name}” stands at {times} already.")
    return _scored(tap, chosen, times)


def turn_limit(tap: PendingTap) -> Result:
    limit = tap.whole("turns", 0, MOST_TURNS, "The turn limit")
    if limit == tap.table.turn_limit:
        raise AlreadyDone("That is the turn limit already.")
    return events.TurnLimitSet(limit), f"The turn limit is now {limit}" if limit else "There is now no turn limit"


def method(tap: PendingTap) -> Result:
    chosen = tap.choice("method", METHODS)
    if chosen == tap.state.method:
        raise AlreadyDone("That is chosen already.")
    return events.MethodChosen(chosen), f"Playing with {METHOD_NAMES[chosen][0].lower()}"


def result_of(table: TrackerState, holder: str) -> str:
    return f"{table.scene.names.get(holder, 'Neither side')} holds the field"


def end(tap: PendingTap) -> Result:
    """It lifts Unknown Status only where the actor sees through it, so that ending a battle is no way to peek."""
    holder = tap.choice("holder", list(Holder))
    veils = [card.key for card in tap.table.cards.values() if card.timer(Status.UNKNOWN) and not card.veiled]
    if holder == tap.state.holder and not veils:
        raise AlreadyDone("The battle has ended that way already.")
    return events.BattleEnded(Holder(holder), veils), f"The battle ended. {result_of(tap.table, holder)}"


def resume(tap: PendingTap) -> Result:
    if not tap.state.holder:
        raise AlreadyDone("The battle goes on already.")
    return events.BattleResumed(), "The battle goes on"


def may_reset(table: TrackerState) -> bool:
    return table.may_tap and (table.member.is_gm or len(table.played) < len(SIDES) or table.scene.one_off)


def reset(tap: PendingTap) -> Result:
    if not may_reset(tap.table):
        raise Forbidden("Between players, only a GM starts a battle over.")
    for card in tap.table.cards.values():
        if bar := tap.table.bar_to_marking(card):
            raise Forbidden(f"{bar} Starting over has to wait.")
    return events.StartedOver(), "Started over, from turn 1"


def join(tap: PendingTap) -> Result:
    table, side = tap.table, tap.choice("side", SIDES)
    if not table.scene.one_off:
        raise InvalidTap("do", "Only a one-off game has sides to join.")
    if side == table.side:
        raise AlreadyDone("You are on that side already.")
    placed = (line.event.status for line in table.lines if isinstance(line.event, events.StatusPlaced))
    if table.side and Status.UNKNOWN in placed:
        raise Forbidden("Nobody changes sides in a game that has had Unknown Status.")
    return events.SideTaken(str(table.member.pk), side), f"{table.member} plays {tap.names[side]}"


def back(tap: PendingTap) -> Result:
    table = tap.table
    line = next((line for line in table.newest() if line.key == tap.sent.get("of")), None)
    if line is None or not table.may_take_back(line):
        raise AlreadyDone("That tap can no longer be taken back." if line is None else "That is taken back already.")
    if line.card in table.cards:
        tap.card(line.card)
    if line in table.turn_ends[:-1]:
        raise Refusal("Take back the later turns first.")
    tap.takes_back = line.number
    return events.TakenBack(), f"Took back “{line.words}”"


VERBS = (
    Verb(end_turn, ("turn",), dated=False),
    Verb(initiative, ("turn", "winner")),
    Verb(objective, ("place", "on")),
    Verb(score, ("place", "by")),
    Verb(turn_limit, ("turns",)),
    Verb(method, ("method",)),
    Verb(end, ("holder",)),
    Verb(resume),
    Verb(reset, dated=False),
    Verb(join, ("side",), dated=False),
    Verb(back, ("of",), dated=False),
)
