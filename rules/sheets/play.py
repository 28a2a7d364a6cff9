"""Carrying out an act on a sheet. A game is these steps folded over its events, so none of them rolls a die."""

import math

from rules.dice import Dice
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.sheets import acts, firing, hits, mechs, pencil, rolls, turns
from rules.sheets.acts import Act, Roll
from rules.sheets.draft import Draft
from rules.sheets.layout import Layout
from rules.sheets.state import Catastrophe, Check, Due, Marks, Sheet, State
from rules.units import TROOPS, Kind

# Players who never answer must not make each mark dearer than the last, so the oldest rolls lapse.
MOST_DUE = 120
# Piloting rolls wait for all the damage that could change their target.
_AFTER_DAMAGE = (Check.PILOTING, Check.FALL, Check.FALL_WOUND)
_ONLY_FOR_MECHS = (acts.Stand, acts.Fall, acts.AddHeat)


def start(rules: Ruleset, marks: Marks, *, gunnery: int, piloting: int, wounds: int = 0, named: bool = True) -> Sheet:
    """As a unit takes the field. A `named` pilot may outlive the loss of the head or the cockpit."""
    added = Catastrophe(*(math.ceil(rules[f"catastrophic.{key}"].value) for key in Catastrophe.__struct_fields__))
    return Sheet(marks, gunnery, piloting, wounds, added if named else None)


def _carry_out(draft: Draft, act: Act) -> None:
    match act:
        case acts.Hit():
            hits.land(draft, act)
        case acts.Attack():
            hits.attack(draft, act)
        case acts.Roll():
            rolls.answer(draft, act)
        case acts.Skip():
            draft.waiting[:] = [due for due in draft.waiting if act.due and due.key != act.due]
        case acts.Move():
            turns.move(draft, act)
        case acts.Fire():
            firing.fire(draft, act)
        case acts.Pilot():
            mechs.ask_piloting(draft, "", act.modifier)
        case acts.Stand():
            turns.stand(draft)
        case acts.Fall():
            mechs.fall(draft, act.levels)
        case acts.AddHeat():
            draft.change(outside_heat=draft.sheet.outside_heat + act.heat)
        case acts.EndPhase():
            turns.end_phase(draft)
        case acts.EndTurn():
            turns.end_turn(draft)
        case acts.Set():
            pencil.write(draft, act)


def _fail_for_the_unconscious(draft: Draft) -> None:
    while State.UNCONSCIOUS in draft.states:
        rolls_of_skill = (due for due in draft.waiting + draft.asked if due.check in (Check.PILOTING, Check.FALL_WOUND))
        if (due := next(rolls_of_skill, None)) is None:
            return
        (draft.waiting if due in draft.waiting else draft.asked).remove(due)
        if rolls.matters(draft.layout, draft.sheet, due):
            rolls.fail(draft, due)


def _still_due(draft: Draft) -> tuple[Due, ...]:
    if not (draft.waiting or draft.asked):
        return ()
    _fail_for_the_unconscious(draft)
    waiting = draft.waiting[max(len(draft.waiting) + len(draft.asked) - MOST_DUE, 0) :]
    # What a roll leads to is settled before the next roll in line.
    dues = draft.asked + waiting if draft.cause else waiting + draft.asked
    verdicts: dict[tuple[Check, str, str], bool] = {}
    for due in dues:
        if (sort := (due.check, due.location, due.reason)) not in verdicts:
            verdicts[sort] = rolls.matters(draft.layout, draft.sheet, due)
    wanted = (due for due in dues if verdicts[due.check, due.location, due.reason])
    return tuple(sorted(wanted, key=lambda due: due.check in _AFTER_DAMAGE))


def apply(layout: Layout, sheet: Sheet, act: Act, key: str) -> Sheet:
    """`key` names this act among those on the sheet, and the rolls that it calls for take theirs from it."""
    if isinstance(act, _ONLY_FOR_MECHS) and layout.kind != Kind.MECH:
        raise Refusal("That is only for a 'Mech.")
    if isinstance(act, acts.Pilot) and layout.kind in TROOPS:
        raise Refusal("Troopers make no piloting rolls.")
    draft = Draft(layout, sheet, key)
    _carry_out(draft, act)
    due = _still_due(draft)
    draft.change(due=due, said=tuple(draft.said))
    return draft.sheet


def replay(layout: Layout, sheet: Sheet, act: Act, key: str) -> Sheet:
    """For an act that was allowed once, and may have lost its sense since an earlier one was taken back."""
    try:
        return apply(layout, sheet, act, key)
    except Refusal:
        draft = Draft(layout, sheet, key)
        draft.change(said=())
        return draft.sheet


def roll(layout: Layout, sheet: Sheet, due: Due, dice: Dice) -> tuple[Roll, tuple[int, ...]]:
    """The answer that these dice give, and their faces. A pick is one die with a side for each choice."""
    asked = rolls.question(layout, sheet, due)
    if asked.dice:
        faces = dice.roll(asked.dice, 6)
        return Roll(due.key, sum(faces)), faces
    faces = dice.roll(1, len(asked.choices))
    return Roll(due.key, pick=asked.choices[faces[0] - 1][0]), faces


def roll_all(layout: Layout, sheet: Sheet, dice: Dice) -> list[Roll]:
    """The answers to all that is due and all that this leads to, in the order in which to apply them."""
    answers = []
    while sheet.due:
        answer, _ = roll(layout, sheet, sheet.due[0], dice)
        sheet = apply(layout, sheet, answer, "")
        answers.append(answer)
    return answers
