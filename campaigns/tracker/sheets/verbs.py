"""Taps on a record sheet."""

from msgspec.structs import replace

from campaigns.tracker.pending import AlreadyDone, InvalidTap, PendingTap, Result, Verb
from campaigns.tracker.sheets.boxes import boxes_of
from campaigns.tracker.sheets.marking import Marking
from rules.sheets import acts, rolls
from rules.sheets.state import Due, Mode, Side, Table

PENCILED = ("armor", "structure", "slot", "shots", "fault", "state", "heat", "wounds")
# What happened on the map, and the sheet cannot know.
HAPPENINGS: dict[str, tuple[str, acts.Act]] = {
    "piloting": ("Piloting roll", acts.Pilot()),
    "stand": ("Try to stand", acts.Stand()),
    "fall": ("It falls", acts.Fall()),
    "flamed": ("+2 heat from outside", acts.AddHeat(2)),
    "phase": ("Next phase", acts.EndPhase()),
}


_MOVES = {Mode.STILL: "stands still", Mode.WALK: "walks or cruises", Mode.RUN: "runs or flanks", Mode.JUMP: "jumps"}


def _marking(tap: PendingTap) -> Marking:
    return Marking(tap, tap.card())


def _optional(tap: PendingTap, name: str, options: list[str]) -> str:
    """The first is the default."""
    return tap.choice(name, options) if tap.sent.get(name) else options[0]


def _name(tap: PendingTap, field: str) -> str:
    if len(name := tap.sent.get(field, "")) > 60:
        raise InvalidTap(field, "Send a key from the card's `sheet`.")
    return name


def hit(tap: PendingTap) -> Result:
    """With no location, the server rolls one."""
    marking = _marking(tap)
    faces = [face for each in marking.layout.locations.values() if each.structure for face in each.faces]
    face, side = _optional(tap, "at", ["", *faces]), Side(_optional(tap, "from", list(Side)))
    damage = tap.whole("damage", 1, acts.MOST_DAMAGE, "The damage")
    if face:
        location, earns = face.removesuffix("_rear"), (tap.flag("critical"), tap.flag("motive"))
        if face != location:
            side = Side.REAR
        elif side == Side.REAR and f"{face}_rear" in faces:
            side = Side.FRONT
        marking.do(acts.Hit(location, damage, side, *earns))
    else:
        marking.place(acts.Attack(damage, side, Table(_optional(tap, "table", list(Table)))))
    return marking.result()


def _due(tap: PendingTap, marking: Marking) -> Due | None:
    """None stands for all that are due."""
    key = tap.sent.get("due", "")
    due = next((each for each in marking.sheet.due if each.key == key), None)
    if not marking.sheet.due or (key and not due):
        raise AlreadyDone(f"{marking.card} no longer has that roll to make.")
    return due


def roll(tap: PendingTap) -> Result:
    marking = _marking(tap)
    due, real = _due(tap, marking), tap.sent.get("total") or tap.sent.get("pick")
    if due and real:
        tap.require_real_dice()
        question = rolls.question(marking.layout, marking.sheet, due)
        if question.choices:
            marking.answer(due, acts.Roll(due.key, pick=tap.choice("pick", dict(question.choices))))
        else:
            marking.answer(due, acts.Roll(due.key, tap.whole("total", question.dice, question.dice * 6)))
        marking.said.append("By real dice")
    elif real:
        raise InvalidTap("due", "Name the roll that the dice answer.")
    elif due:
        marking.roll(due)
    else:
        marking.roll_all()
    return marking.result("rolled")


def skip(tap: PendingTap) -> Result:
    marking = _marking(tap)
    due = _due(tap, marking)
    label = rolls.question(marking.layout, marking.sheet, due).label if due else "every roll that was due"
    marking.do(acts.Skip(due.key if due else ""))
    return marking.event(), f"{marking.card}: skipped “{label}”"


def _set(marking: Marking, act: acts.Act, words: str) -> Result:
    """For a mark that two phones may both make."""
    before = marking.sheet
    marking.do(act)
    if replace(marking.sheet, said=()) == replace(before, said=()):
        raise AlreadyDone("That is marked already.")
    return marking.result(words)


def move(tap: PendingTap) -> Result:
    marking, mode = _marking(tap), Mode(tap.choice("mode", list(Mode)))
    return _set(marking, acts.Move(mode, tap.whole("hexes", 0, 99) if tap.sent.get("hexes") else 0), _MOVES[mode])


def fire(tap: PendingTap) -> Result:
    marking = _marking(tap)
    weapon = tap.choice("weapon", [each.key for each in marking.layout.weapons])
    shots = tap.whole("shots", 0, marking.layout.items[weapon].most_shots) if tap.sent.get("shots") else 1
    words = f"{marking.layout.items[weapon].name} {'fires' if shots else 'holds its fire'}"
    return _set(marking, acts.Fire(weapon, shots, _name(tap, "bin")), words)


def happen(tap: PendingTap) -> Result:
    marking = _marking(tap)
    words, act = HAPPENINGS[tap.choice("what", HAPPENINGS)]
    marking.do(act)
    return marking.result(words)


def pencil(tap: PendingTap) -> Result:
    marking, what = _marking(tap), tap.choice("what", PENCILED)
    value, at = tap.whole("value", 0, acts.MOST_DAMAGE, "The figure"), _name(tap, "at")
    return _set(marking, acts.Set(what, value, at), f"{boxes_of(marking.layout).get((what, at), what)}, set to {value}")


VERBS = (
    Verb(hit, ("card", "at", "damage", "from", "table", "critical", "motive")),
    # Asked of the sheet as it is now, so that naming an earlier turn gets no second roll.
    Verb(roll, ("card", "due", "total", "pick"), dated=False),
    Verb(skip, ("card", "due"), dated=False),
    Verb(move, ("card", "mode", "hexes")),
    Verb(fire, ("card", "weapon", "shots", "bin")),
    Verb(happen, ("card", "what")),
    Verb(pencil, ("card", "what", "at", "value")),
)
