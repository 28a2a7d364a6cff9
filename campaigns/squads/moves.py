"""Whatever happens in a firefight besides attacks."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from campaigns.core.call import digest
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Member
from campaigns.squads.casualties import report_open
from campaigns.squads.log import Happening, Table, move
from campaigns.squads.models import Deed
from campaigns.squads.scene import Scene
from rules.ambush import soldiers
from rules.ambush.chances import STANCES, Target
from rules.ambush.soldiers import CONDITIONS, State
from rules.ambush.weapons import GUNS, LAUNCHER, NAMES
from rules.names import listed
from rules.refusal import Refusal

FINAL = ("take_back", "end", "reopen", "report")


@move("act")
def change_stance(table: Table, *, soldier: str, stance: str) -> Happening:
    fighter = table.own(soldier)
    soldiers.require_active(fighter)
    if stance not in STANCES or stance == fighter.state.stance:
        raise Refusal(f"{fighter} is {fighter.state.stance} already. Choose another stance.")
    return Happening(f"{fighter} is now {stance}", soldiers=[fighter.changed(stance=Target(stance))])


@move("act")
def clear_jam(table: Table, *, soldier: str, item: str) -> Happening:
    fighter = soldiers.clear_jam(table.own(soldier), item)
    return Happening(f"{fighter} clears the {NAMES[item]}", fighter.id, [fighter])


@move("act")
def prepare(table: Table, *, soldier: str, item: str) -> Happening:
    fighter = soldiers.prepare(table.own(soldier), item)
    return Happening(
        f"{fighter} {'prepares' if item == LAUNCHER else 'reloads'} the {NAMES[item]}", fighter.id, [fighter]
    )


@move("act")
def prepare_jetpack(table: Table, *, soldier: str) -> Happening:
    fighter = soldiers.work_jetpack(table.own(soldier), fly=False)
    return Happening(f"{fighter} prepares the jetpack", fighter.id, [fighter])


@move("act")
def fly(table: Table, *, soldier: str) -> Happening:
    fighter = soldiers.work_jetpack(table.own(soldier), fly=True)
    return Happening(f"{fighter} flies", fighter.id, [fighter])


@move("act")
def treat(table: Table, *, soldier: str, other: str) -> Happening:
    medic, patient = table.own(soldier), table.scene.fighter(other)
    cure = "the wound is healed" if patient.wounded else "safe to move"
    return Happening(f"{medic} uses the automedic on {patient}: {cure}", medic.id, soldiers.treat(medic, patient))


@move("act")
def drag(table: Table, *, soldier: str, other: str, faces: Sequence[int] | None = None) -> Happening:
    bearer, burden = table.own(soldier), table.scene.fighter(other)
    dice = table.dice(faces if soldiers.risky_to_move(burden) else None)
    moved = soldiers.drag(table.rules, dice, bearer, burden)
    fate = ", who dies of it" if moved.dead and not burden.dead else ""
    return Happening(f"{bearer} moves {burden}{fate}", bearer.id, [bearer, moved])


@move("act")
def take(table: Table, *, soldier: str, other: str, item: str) -> Happening:
    taker, giver = table.own(soldier), table.scene.fighter(other)
    if not giver.down:
        table.own(other)
    changed = soldiers.hand_over(table.rules, giver, taker, item)
    return Happening(f"{taker} takes one {NAMES[item]} from {giver}", taker.id, changed)


@move("act")
def drop(table: Table, *, soldier: str, item: str) -> Happening:
    fighter = soldiers.drop(table.own(soldier), item)
    return Happening(f"{fighter} drops one {NAMES[item]}", soldiers=[fighter])


def state_token(state: State) -> str:
    return digest(repr(state.to_json()))[:20]


def _differences(old: State, new: State) -> list[str]:
    said = [str(getattr(new, name)) for name in ("health", "stance") if getattr(old, name) != getattr(new, name)]
    wordings = {
        "conditions": {key: label.lower() for key, label in CONDITIONS.items()},
        "malfunctions": {key: f"{key} malfunction" for key in old.malfunctions | new.malfunctions},
        "jammed": {key: f"{NAMES[key]} jammed" for key in GUNS},
        "empty": {key: f"{NAMES[key]} empty" for key in (*GUNS, LAUNCHER)},
    }
    for name, words in wordings.items():
        was, now = getattr(old, name), getattr(new, name)
        said += [words[key] if key in now else f"no longer {words[key]}" for key in sorted(was ^ now)]
    counts = ((key, old.carried.get(key, 0), new.carried.get(key, 0)) for key in {**old.carried, **new.carried})
    said += [f"{NAMES[key]} {was} → {now}" for key, was, now in counts if was != now]
    return said + [f"“{new.note}”" if new.note else "note removed"] * (old.note != new.note)


@move("correct")
def correct(table: Table, *, soldier: str, state: State, was: str | None = None) -> Happening:
    """The table's word on a soldier. `was` is the token of the state that the form started from."""
    fighter = table.own(soldier)
    if was is not None and was != state_token(fighter.state):
        raise Conflict(f"Something has happened to {fighter} meanwhile. Check the state above, and send it again.")
    held = frozenset(state.carried)
    state = replace(state, jammed=state.jammed & held, empty=state.empty & held)
    if state == fighter.state:
        raise Refusal("That changes nothing.")
    summary = f"{fighter}, set by hand: {listed(_differences(fighter.state, state))}"
    return Happening(summary, soldiers=[replace(fighter, state=state)])


@move("note", when_over=True)
def note(table: Table, *, text: str, on_map: bool = False) -> Happening:
    return Happening(f"“{text}”", area=text if on_map else "")


@move("clear")
def clear_area(table: Table, *, area: str) -> Happening:
    deed = next((each for each in table.scene.areas if str(each.pk) == area), None)
    if deed is None:
        raise Conflict("That is off the map already.")
    return Happening(f"Off the map: {deed.area}", refers_to=deed.pk)


@move("round")
def next_round(table: Table, *, current: str) -> Happening:
    """Naming the round that ends lets two phones tap at once."""
    if current != str(table.scene.round):
        raise Conflict(f"It is round {table.scene.round} already.")
    return Happening(f"Round {table.scene.round + 1} begins")


@move("end")
def end(table: Table) -> Happening:
    left = (f"{side.fielded} has {side.active} of {len(side.fighters)} active." for side in table.scene.sides)
    return Happening("The firefight ends", notes=list(left))


@move("reopen", when_over=True)
def reopen(table: Table) -> Happening:
    if not table.scene.over:
        raise Conflict("The firefight is still going on.")
    return Happening("The firefight goes on")


@move("report", when_over=True)
def report(table: Table) -> Happening:
    """Every move brings the drafts up to date. This one does nothing else."""
    if not any(report_open(side.fielded) for side in table.scene.sides):
        raise Conflict("No report is open to take these casualties.")
    return Happening("The casualties are sent to the report")


def bar_to_taking_back(scene: Scene, member: Member, deed: Deed) -> Refusal | None:
    if deed.void or deed.kind in FINAL:
        return Conflict(f"Line {deed.number} {'is taken back already' if deed.void else 'cannot be taken back'}.")
    if scene.over:
        return Conflict("The firefight is over. Reopen it first.")
    if not member.is_gm and (deed.rolled or deed.member_id != member.pk):
        why = "rolled dice" if deed.rolled else "is someone else's"
        return Forbidden(f"Line {deed.number} {why}, so only a GM can take it back.")
    for later in reversed(scene.standing):
        if later.number <= deed.number:
            break
        builds = not deed.after.keys().isdisjoint(later.involved) or later.refers_to == deed.pk
        if builds or later.kind == deed.kind == "round":
            return Conflict(f"Line {later.number} builds on line {deed.number}. Take that back first.")
    return None


@move("take_back")
def take_back(table: Table, *, deed: UUID, reason: str = "") -> Happening:
    """The line stays in the log with its dice, marked void."""
    found = next((each for each in table.scene.deeds if each.pk == deed), None)
    if found is None:
        raise Conflict("That line is not in this firefight.")
    if bar := bar_to_taking_back(table.scene, table.rights.member, found):
        raise bar
    return Happening(f"Line {found.number} is taken back: {found}", notes=[reason] * bool(reason), refers_to=deed)
