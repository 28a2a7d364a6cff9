"""The tracker's page, as the parts that each pane holds."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from campaigns.battles.models import Battle
from campaigns.battles.report import Holder
from campaigns.tracker.buttons import Button, button
from campaigns.tracker.drawing import Part, drawn
from campaigns.tracker.helper_parts import helper_parts
from campaigns.tracker.log_lines import describe_log
from campaigns.tracker.objectives import objectives_of
from campaigns.tracker.provisions import SIDES, US, other
from campaigns.tracker.side_parts import last_tap, side_parts
from campaigns.tracker.state import PHONE
from campaigns.tracker.table import TrackerState
from campaigns.tracker.verbs.turns import METHOD_NAMES, may_reset, result_of
from rules.markers.statuses import Status

RECENT_LINES = 25
AMOUNTS = (*range(1, 21), 25)


def sides_in_order(table: TrackerState) -> tuple[str, str]:
    first = table.side or US
    return first, other(first)


def _turn(table: TrackerState) -> Part:
    state, names, keys = table.state, table.scene.names, []
    playing = table.may_tap and not state.holder and not table.time_is_up
    if playing and not state.winner:
        keys.append(replace(button("Roll", "initiative", "Roll initiative", turn=state.turn), under="initiative"))
        if table.member.campaign.typed_dice and table.side:
            for side, label in zip(sides_in_order(table), ("We won", "They won"), strict=True):
                won = button(label, "initiative", f"Initiative: {names[side]}", turn=state.turn, winner=side)
                keys.append(replace(won, under="initiative"))
    elif playing:
        keys += table.scene.engagement.initiative_buttons(table)
    return drawn(
        "turn",
        "tracker/_turn.html",
        turn=min(state.turn, table.turn_limit) if table.time_is_up else state.turn,
        current=state.turn,
        start=table.start.key if table.start else "",
        limit=table.turn_limit,
        time_is_up=table.time_is_up,
        result=result_of(table, state.holder) if state.holder else "",
        winner=names.get(state.winner, ""),
        totals=tuple(sorted(state.totals.values(), reverse=True)),
        keys=tuple(keys),
        end_turn=button("End turn", "end_turn", turn=state.turn) if playing else None,
        may_tap=table.may_tap,
        report=_report_link(table),
    )


def _report_link(table: TrackerState) -> str:
    subject = table.scene.subject
    battle = table.scene.own_battle or (subject if table.member.is_gm and isinstance(subject, Battle) else None)
    return battle.url("report") if battle and battle.status == Battle.Status.FIGHTING else ""


def _methods(chosen: str) -> tuple[Button, ...]:
    return tuple(
        replace(button(label, "method", method=method), under=under).as_option("method", chosen=method == chosen)
        for method, (label, under) in METHOD_NAMES.items()
    )


def _joins(table: TrackerState) -> tuple[Button, ...]:
    free = table.scene.one_off and table.member.plays
    return tuple(button(f"Play {table.scene.names[s]}", "join", side=s) for s in SIDES if free and s != table.side)


def _notices(table: TrackerState) -> Part:
    state, own = table.state, _report_link(table)
    veiled = [card for card in table.cards.values() if card.piece.battle and card.timer(Status.UNKNOWN)]
    unrolled = [card for card in table.cards.values() if card.piece.battle and card.awaits_catastrophe]
    arriving = [each for each in table.scene.provisions.arrivals if each.turn == state.turn and not state.holder]
    hidden = any(piece.hidden and piece.side != US for piece in table.scene.pieces)
    # It outlasts the first hit, or the cards would jump under a finger.
    unmarked = not state.method and state.turn == 1
    return drawn(
        "advisories",
        "tracker/_notices.html",
        closed=table.scene.closed,
        watching=not table.takes_part,
        joins=() if table.side else _joins(table),
        methods=_methods("") if table.may_tap and unmarked and not state.holder else (),
        arrivals=tuple((table.scene.names[each.side], each.text) for each in arriving),
        unrevealed=table.scene.subject.path if state.holder and hidden and not table.scene.closed else "",
        report=own if state.holder else "",
        left_out=tuple(map(str, veiled)) if state.holder and not table.scene.closed else (),
        due=tuple(
            (card.key, str(card)) for card in table.cards.values() if card.rolls_due and state.holder and table.may_tap
        ),
        unrolled=tuple((card.key, str(card)) for card in unrolled) if state.holder and table.may_tap else (),
    )


def _briefing(table: TrackerState) -> list[Part]:
    """Between forces, the viewer's objectives come first."""
    scene, objectives, parts = table.scene, objectives_of(table), []
    apart = any(each.goal.opponents for each in objectives)
    for side in sides_in_order(table) if apart else (US,):
        listed, whose = tuple(each for each in objectives if each.side == side), scene.names[side] if apart else ""
        parts.append(
            drawn(f"objectives-{side}", "tracker/_objectives.html", objectives=listed, whose=whose, live=table.may_tap)
        )
    arrivals = tuple((each, scene.names[each.side]) for each in scene.provisions.arrivals)
    turn, notes = table.state.turn if arrivals else 0, tuple(scene.provisions.notes)
    return [*parts, drawn("notes", "tracker/_notes.html", notes=notes, arrivals=arrivals, turn=turn)]


def _battle(table: TrackerState) -> list[Part]:
    state, scene = table.state, table.scene
    holders = {**{side: scene.names[side] for side in sides_in_order(table)}, Holder.NEITHER: "Neither side"}
    ends = tuple(
        button(name, "end", f"End: {result_of(table, holder)}", holder=holder).as_option(
            "end", chosen=holder == state.holder
        )
        for holder, name in holders.items()
    )
    parts = [*_briefing(table), *scene.engagement.parts(table)]
    if table.may_tap:
        resume = button("Go on fighting", "resume") if state.holder else None
        parts += [
            drawn("ending", "tracker/_ending.html", ends=ends, resume=resume, one_off=scene.one_off),
            drawn(
                "setup",
                "tracker/_setup.html",
                methods=_methods(table.method),
                limit=table.turn_limit,
                joins=_joins(table),
                may_reset=may_reset(table),
            ),
        ]
    return parts


def _latest(table: TrackerState) -> Part:
    own = (line for line in table.newest() if line.member_id == table.member.pk and table.may_take_back(line))
    line = next(own, None)
    return drawn("latest", "tracker/_latest.html", last=last_tap(line) if line else None, live=table.may_tap)


def parts_of(table: TrackerState, typed: Mapping[str, str] | None = None, answer: str = "") -> dict[str, list[Part]]:
    """By the id of the element that holds them, in order."""
    first, second = sides_in_order(table)
    lines = table.newest()
    recent = list(islice(lines, RECENT_LINES))
    more = table.scene.url("log") if next(lines, None) else ""
    return {
        "strip": [_turn(table)],
        "heads-up": [_notices(table)],
        "ours": side_parts(table, first),
        "theirs": side_parts(table, second),
        "battle": _battle(table),
        "rules": helper_parts(table, recent, typed or {}, answer) if table.may_tap else [],
        "lines": [
            *(drawn(f"line-{line.key}", "tracker/_line.html", line=line) for line in describe_log(table, recent)),
            drawn("log-end", "tracker/_log_end.html", more=more, empty=not recent),
        ],
        "hit-pad": [drawn("amounts", "tracker/sheet/_pad.html", amounts=AMOUNTS)] if table.method == PHONE else [],
        "dock-latest": [_latest(table)],
    }
