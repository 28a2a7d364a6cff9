"""Moving, standing up, and the ends of a phase and of a turn."""

from msgspec.structs import replace

from rules.refusal import Refusal
from rules.sheets import heat, movement, reading, rolls
from rules.sheets.acts import Move
from rules.sheets.draft import Draft, add, put
from rules.sheets.layout import Form, System
from rules.sheets.state import Check, Mode, State
from rules.sheets.tables import highest
from rules.units import Kind

_RAN, _LANDED = "ran on a damaged hip or gyro", "landed with leg or gyro damage"


def move(draft: Draft, act: Move) -> None:
    """The map decides how far a unit gets, so the hexes are taken as given."""
    layout, marks = draft.layout, draft.marks
    if act.mode == Mode.JUMP and not layout.jump and layout.kind in (Kind.MECH, Kind.VEHICLE):
        raise Refusal("It has no jump jets.", field="mode")
    again = draft.sheet.mode == act.mode
    draft.change(mode=act.mode, hexes=0 if act.mode == Mode.STILL else act.hexes)
    if layout.kind != Kind.MECH or again:
        return
    draft.waiting[:] = [due for due in draft.waiting if due.late or due.reason not in (_RAN, _LANDED)]
    (hips, actuators), gyro = movement.leg_damage(layout, marks), reading.hits_on(layout, marks, System.GYRO)
    lame = len(movement.legs_left(layout, marks)) < len(layout.legs)
    if act.mode == Mode.RUN and (hips or gyro):
        draft.ask(Check.PILOTING, reason=_RAN)
    elif act.mode == Mode.JUMP and (hips or gyro or actuators or lame):
        draft.ask(Check.PILOTING, reason=_LANDED)


def stand(draft: Draft) -> None:
    layout = draft.layout
    if State.PRONE not in draft.states:
        raise Refusal("It is not prone.")
    if not movement.movement(layout, draft.sheet).walk:
        raise Refusal("It has no movement left to stand with.")
    if any(due.reason == rolls.STANDING_UP for due in draft.waiting):
        raise Refusal("Roll for its last attempt to stand first.")
    draft.change(extra_heat=draft.sheet.extra_heat + 1)
    draft.ask(Check.PILOTING, reason=rolls.STANDING_UP)


def end_phase(draft: Draft) -> None:
    draft.change(taken=0, before=None)
    draft.waiting[:] = [due if due.late else replace(due, late=True) for due in draft.waiting]


def _heat_phase(draft: Draft) -> None:
    level = heat.heat_after(draft.layout, draft.sheet).whole
    if level != draft.sheet.heat:
        draft.say(f"heat {'rises' if level > draft.sheet.heat else 'falls'} to {level}")
    draft.change(heat=level)
    needed, stopped = highest(heat.SHUTDOWN, level), State.SHUTDOWN in draft.states
    if stopped and not needed:
        del draft.states[State.SHUTDOWN]
        draft.say("it restarts")
    elif needed and needed != heat.CERTAIN:
        draft.ask(Check.RESTART if stopped else Check.SHUTDOWN, amount=level)
    elif needed and not stopped:
        rolls.shut_down(draft)
    if highest(heat.AMMUNITION, level):
        draft.ask(Check.AMMUNITION, amount=level)
    if reading.hits_on(draft.layout, draft.marks, System.LIFE_SUPPORT):
        draft.wound(highest(heat.LIFE_SUPPORT, level))


def end_turn(draft: Draft) -> None:
    states = draft.states
    end_phase(draft)
    if draft.layout.form in (Form.BIPED, Form.QUAD) and not reading.knocked_out(draft.layout, draft.marks):
        _heat_phase(draft)
    if states.get(State.UNCONSCIOUS, 0) > 1:
        put(states, State.UNCONSCIOUS, 1)
    elif State.UNCONSCIOUS in states:
        draft.ask(Check.WAKE)
    add(states, State.STUNNED, -1)
    add(states, State.STUNNED, states.pop(State.STUNNED_NEXT, 0))
    draft.change(mode=None, hexes=0, fired={}, extra_heat=0, outside_heat=0)
    for dues in (draft.waiting, draft.asked):
        dues[:] = [due if due.last_turn else replace(due, late=True, last_turn=True) for due in dues]
