"""Whatever happens in a firefight besides attacks."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from campaigns.core.call import digest
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Member
from campaigns.squads import events
from campaigns.squads.casualties import report_open
from campaigns.squads.log import MoveContext, MoveResult, move
from campaigns.squads.models import Deed
from campaigns.squads.scene import Scene
from rules.ambush import soldiers
from rules.ambush.chances import STANCES, Target
from rules.ambush.soldiers import CONDITIONS, State
from rules.ambush.weapons import GUNS, LAUNCHER, NAMES
from rules.names import listed
from rules.refusal import Refusal

FINAL = (events.TakenBack, events.Ended, events.Reopened, events.Reported)


@move("act")
def change_stance(context: MoveContext, *, soldier: str, stance: str) -> MoveResult:
    fighter = context.own(soldier)
    soldiers.require_active(fighter)
    if stance not in STANCES or stance == fighter.state.stance:
        raise Refusal(f"{fighter} is {fighter.state.stance} already. Choose another stance.")
    return MoveResult(
        events.Acted(action="stance"), f"{fighter} is now {stance}", soldiers=[fighter.changed(stance=Target(stance))]
    )


@move("act")
def clear_jam(context: MoveContext, *, soldier: str, item: str) -> MoveResult:
    fighter = soldiers.clear_jam(context.own(soldier), item)
    return MoveResult(
        events.Acted(action="clear_jam", item=item), f"{fighter} clears the {NAMES[item]}", fighter.id, [fighter]
    )


@move("act")
def prepare(context: MoveContext, *, soldier: str, item: str) -> MoveResult:
    fighter = soldiers.prepare(context.own(soldier), item)
    words = f"{fighter} {'prepares' if item == LAUNCHER else 'reloads'} the {NAMES[item]}"
    return MoveResult(events.Acted(action="prepare", item=item), words, fighter.id, [fighter])


@move("act")
def prepare_jetpack(context: MoveContext, *, soldier: str) -> MoveResult:
    fighter = soldiers.work_jetpack(context.own(soldier), fly=False)
    return MoveResult(events.Acted(action="jetpack"), f"{fighter} prepares the jetpack", fighter.id, [fighter])


@move("act")
def fly(context: MoveContext, *, soldier: str) -> MoveResult:
    fighter = soldiers.work_jetpack(context.own(soldier), fly=True)
    return MoveResult(events.Acted(action="fly"), f"{fighter} flies", fighter.id, [fighter])


@move("act")
def treat(context: MoveContext, *, soldier: str, other: str) -> MoveResult:
    medic, patient = context.own(soldier), context.scene.fighter(other)
    cure = "the wound is healed" if patient.wounded else "safe to move"
    words = f"{medic} uses the automedic on {patient}: {cure}"
    return MoveResult(events.Acted(action="treat"), words, medic.id, soldiers.treat(medic, patient))


@move("act")
def drag(context: MoveContext, *, soldier: str, other: str, faces: Sequence[int] | None = None) -> MoveResult:
    bearer, burden = context.own(soldier), context.scene.fighter(other)
    dice = context.dice(faces if soldiers.risky_to_move(burden) else None)
    moved = soldiers.drag(context.rules, dice, bearer, burden)
    fate = ", who dies of it" if moved.dead and not burden.dead else ""
    return MoveResult(events.Acted(action="drag"), f"{bearer} moves {burden}{fate}", bearer.id, [bearer, moved])


@move("act")
def take(context: MoveContext, *, soldier: str, other: str, item: str) -> MoveResult:
    taker, giver = context.own(soldier), context.scene.fighter(other)
    if not giver.down:
        context.own(other)
    changed = soldiers.hand_over(context.rules, giver, taker, item)
    words = f"{taker} takes one {NAMES[item]} from {giver}"
    return MoveResult(events.Acted(action="take", item=item), words, taker.id, changed)


@move("act")
def drop(context: MoveContext, *, soldier: str, item: str) -> MoveResult:
    fighter = soldiers.drop(context.own(soldier), item)
    return MoveResult(events.Acted(action="drop", item=item), f"{fighter} drops one {NAMES[item]}", soldiers=[fighter])


def state_token(state: State) -> str:
    return digest(repr(state.to_json()))[:20]


def _differences(old: State, new: State) -> list[str]:
    changes = [str(getattr(new, name)) for name in ("health", "stance") if getattr(old, name) != getattr(new, name)]
    wordings = {
        "conditions": {key: label.lower() for key, label in CONDITIONS.items()},
        "malfunctions": {key: f"{key} malfunction" for key in old.malfunctions | new.malfunctions},
        "jammed": {key: f"{NAMES[key]} jammed" for key in GUNS},
        "empty": {key: f"{NAMES[key]} empty" for key in (*GUNS, LAUNCHER)},
    }
    for name, words in wordings.items():
        was, now = getattr(old, name), getattr(new, name)
        changes += [words[key] if key in now else f"no longer {words[key]}" for key in sorted(was ^ now)]
    counts = ((key, old.carried.get(key, 0), new.carried.get(key, 0)) for key in {**old.carried, **new.carried})
    changes += [f"{NAMES[key]} {was} → {now}" for key, was, now in counts if was != now]
    return changes + [f"“{new.note}”" if new.note else "note removed"] * (old.note != new.note)


@move("correct")
def correct(context: MoveContext, *, soldier: str, state: State, was: str | None = None) -> MoveResult:
    """The table's word on a soldier. `was` is the token of the state that the form started from."""
    fighter = context.own(soldier)
    if was is not None and was != state_token(fighter.state):
        raise Conflict(f"Something has happened to {fighter} meanwhile. Check the state above, and send it again.")
    held = frozenset(state.carried)
    state = replace(state, jammed=state.jammed & held, empty=state.empty & held)
    if state == fighter.state:
        raise Refusal("That changes nothing.")
    summary = f"{fighter}, set by hand: {listed(_differences(fighter.state, state))}"
    return MoveResult(events.Corrected(), summary, soldiers=[replace(fighter, state=state)])


@move("note", when_over=True)
def note(context: MoveContext, *, text: str, on_map: bool = False) -> MoveResult:
    return MoveResult(events.Noted(area=text if on_map else ""), f"“{text}”")


@move("clear")
def clear_area(context: MoveContext, *, area: str) -> MoveResult:
    deed = next((each for each in context.scene.areas if str(each.pk) == area), None)
    if deed is None:
        raise Conflict("That is off the map already.")
    return MoveResult(events.AreaCleared(line=area), f"Off the map: {deed.area}")


@move("round")
def next_round(context: MoveContext, *, current: str) -> MoveResult:
    """Naming the round that ends lets two phones tap at once."""
    if current != str(context.scene.round):
        raise Conflict(f"It is round {context.scene.round} already.")
    return MoveResult(events.RoundEnded(), f"Round {context.scene.round + 1} begins")


@move("end")
def end(context: MoveContext) -> MoveResult:
    left = (f"{side.fielded} has {side.active} of {len(side.fighters)} active." for side in context.scene.sides)
    return MoveResult(events.Ended(notes=list(left)), "The firefight ends")


@move("reopen", when_over=True)
def reopen(context: MoveContext) -> MoveResult:
    if not context.scene.over:
        raise Conflict("The firefight is still going on.")
    return MoveResult(events.Reopened(), "The firefight goes on")


@move("report", when_over=True)
def report(context: MoveContext) -> MoveResult:
    """Every move brings the drafts up to date. This one does nothing else."""
    if not any(report_open(side.fielded) for side in context.scene.sides):
        raise Conflict("No report is open to take these casualties.")
    return MoveResult(events.Reported(), "The casualties are sent to the report")


def bar_to_taking_back(scene: Scene, member: Member, deed: Deed) -> Refusal | None:
    if deed.void or isinstance(deed.event, FINAL):
        return Conflict(f"Line {deed.number} {'is taken back already' if deed.void else 'cannot be taken back'}.")
    if scene.over:
        return Conflict("The firefight is over. Reopen it first.")
    if not member.is_gm and (deed.rolled or deed.member_id != member.pk):
        why = "rolled dice" if deed.rolled else "is someone else's"
        return Forbidden(f"Line {deed.number} {why}, so only a GM can take it back.")
    for later in reversed(scene.standing):
        if later.number <= deed.number:
            break
        clears = isinstance(later.event, events.AreaCleared) and later.event.line == str(deed.pk)
        rounds = isinstance(deed.event, events.RoundEnded) and isinstance(later.event, events.RoundEnded)
        if clears or rounds or not deed.event.after.keys().isdisjoint(later.event.involved):
            return Conflict(f"Line {later.number} builds on line {deed.number}. Take that back first.")
    return None


@move("take_back")
def take_back(context: MoveContext, *, deed: UUID, reason: str = "") -> MoveResult:
    """The line stays in the log with its dice, marked void."""
    found = next((each for each in context.scene.deeds if each.pk == deed), None)
    if found is None:
        raise Conflict("That line is not in this firefight.")
    if bar := bar_to_taking_back(context.scene, context.rights.member, found):
        raise bar
    event = events.TakenBack(notes=[reason] * bool(reason))
    return MoveResult(event, f"Line {found.number} is taken back: {found}", takes_back=found.number)
