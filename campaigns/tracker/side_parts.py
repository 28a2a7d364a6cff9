"""One side's heading and units, as parts of the page."""

from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from campaigns.tracker.card_display import CardDisplay, LastTap
from campaigns.tracker.drawing import Part, drawn, framed
from campaigns.tracker.events import Line
from campaigns.tracker.provisions import US
from campaigns.tracker.sheets.display import SheetDisplay, sheet_parts
from campaigns.tracker.table import TrackerState
from campaigns.tracker.verbs.units import captors_of, edges_of, killers_of
from rules.markers.statuses import repair_target


class Insignia(NamedTuple):
    emblem: str
    color: str
    campaign_id: UUID
    own_emblem: UUID | None


def _insignia(table: TrackerState, side: str) -> tuple[Insignia, ...]:
    forces = (battle.force if side == US else battle.opponent for battle in table.scene.battles)
    return tuple(Insignia(force.emblem, force.color, force.campaign_id, force.own_emblem) for force in forces if force)


def last_tap(line: Line) -> LastTap:
    return LastTap(line.key, line.words, line.event.choice)


# A unit with a sheet takes about 75 KB.
@lru_cache(maxsize=120)
def _unit(display: CardDisplay) -> Part:
    card, key = display.card, display.card.key
    if not (card.sheet and display.drawn):
        return drawn(f"card-{key}", "tracker/_card.html", display=display)
    sheet = sheet_parts(SheetDisplay(key, card.piece.name, card.sheet, display.live, display.real_dice))
    more = drawn(
        f"more-{key}",
        "tracker/sheet/_more.html",
        card=key,
        unit=card.piece.name,
        note=card.piece.note,
        live=display.live,
        keys=(*display.beside_the_sheet(), *sheet.happenings),
        figures=sheet.corrections,
        timers=display.timer_choices(),
        statuses=tuple(display.statuses()),
    )
    head = drawn(f"card-{key}", "tracker/_card_head.html", display=display)
    standing = drawn(f"standing-{key}", "tracker/_card_standing.html", display=display)
    return framed(f"unit-{key}", (head, *sheet.above, standing, *sheet.below, more))


def side_parts(table: TrackerState, side: str) -> list[Part]:
    cards, last = [card for card in table.cards.values() if card.piece.side == side], dict[str, LastTap]()
    for card in cards:
        if line := table.last_on(card):
            last[card.key] = last_tap(line)
    own = str(table.scene.own_battle.pk) if table.scene.own_battle else None
    cards.sort(key=lambda card: (card.piece.owner != str(table.member.pk), card.piece.battle != own))
    reveal = "" if table.scene.closed else table.scene.unrevealed.get(side)
    parts = [
        drawn(
            f"head-{side}",
            "tracker/_side.html",
            title=table.scene.names[side],
            insignia=_insignia(table, side),
            units=len(cards),
            out=sum(card.out for card in cards),
            unrevealed=side in table.scene.unrevealed,
            allied=side == US,
            reveal=f"{reveal}?next={table.scene.path}" if reveal else "",
            add=f"{table.scene.url('add')}?side={side}" if table.may_tap else "",
        )
    ]
    for card in cards:
        live = table.may_tap and not table.bar_to_marking(card)
        display = CardDisplay(
            card,
            live,
            table.method,
            table.member.campaign.typed_dice,
            repair_target(table.rules),
            card.key in table.state.added,
            last.get(card.key) if live else None,
            tuple(killers_of(table, card).items()) if card.out or card.killer else (),
            tuple(captors_of(table, card).items()) if card.out or card.stranded or card.captor else (),
            tuple(edges_of(table, card).items()),
            table.scene.engagement.warning(table, card),
            card.piece.arrives > table.state.turn,
        )
        parts.append(_unit(display))
    return parts
