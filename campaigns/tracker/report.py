"""What the table puts in the after-battle report's draft."""

import json
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from campaigns.battles.drafts import asked_key, awaited_key, count_in, form_values, save_draft
from campaigns.battles.foes import killer_field, loss_field, owner_field, taken_field
from campaigns.battles.models import Battle
from campaigns.battles.report import MOST_CAPTURES, Fate, times_field
from campaigns.core.models import Member
from campaigns.tracker.cards import Card, fate_of
from campaigns.tracker.objectives import keeps_salvage, objectives_of
from campaigns.tracker.provisions import Exits
from campaigns.tracker.state import LEFT
from campaigns.tracker.table import TrackerState
from rules.chaos.crews import DEADLY_WOUNDS
from rules.markers.statuses import Status
from rules.sheets.state import Check
from rules.units import Damage

Values = dict[str, str]
HIDDEN = "It is under Unknown Status. Its side ends that in the tracker, or files the report."
HEAD_DESTROYED = "Its head or cockpit was destroyed. Roll for catastrophic damage in the tracker, or enter the wounds."


def _sheet(card: Card) -> str:
    """The whole sheet, if this battle has changed it."""
    if not (card.sheet and card.outcome) or card.sheet.sheet.marks == card.sheet.start.marks:
        return ""
    return json.dumps(card.outcome.summary.marks.to_json(), separators=(",", ":"), sort_keys=True)


def _row(card: Card, holder: str) -> dict[str, object]:
    row: dict[str, object] = {"kills": card.count("kills"), "edge": card.count("edge")}
    spent = {str(level): tons for level, tons in card.outcome.summary.ammo.items()} if card.outcome else {}
    for level in {*spent, card.piece.ammo}:
        tons = Fraction(spent.get(level, 0) + card.count("ammo") * (level == card.piece.ammo))
        row[f"ammo_{level}"] = tons and Decimal(tons.numerator) / tons.denominator
    if not card.machine:
        return row | {"casualties": card.count("casualties"), "damaged_suits": card.count("suits")}
    damage = "" if card.damage_taken == Damage.NONE else card.damage_taken
    return row | {
        "damage": damage,
        "wounds": DEADLY_WOUNDS if card.crew_killed else card.count("wounds"),
        "fate": fate_of(card, holder),
        "sheet": _sheet(card),
    }


def _loss(card: Card) -> dict[str, object]:
    """A unit of the generated enemy."""
    row = _row(card, "")
    return {loss_field(card.key, part): row.get(part) for part in ("damage", "wounds", "casualties", "sheet")}


def _exit(card: Card, exits: Exits) -> str:
    """Empty for a unit that left by an edge that nobody has named, which the report then asks for."""
    if LEFT in card.ticks:
        return card.exit
    return exits.shut_down if card.timer(Status.SHUTDOWN) else exits.stayed


def _open_questions(table: TrackerState, battle: Battle) -> Values:
    """They hold up the report, even if nobody ends the battle at the table."""
    questions = {}
    for card in (card for card in table.cards.values() if card.piece.battle == str(battle.pk)):
        if card.timer(Status.UNKNOWN):
            questions[awaited_key(card.key)] = HIDDEN
        elif card.awaits_catastrophe or Check.CATASTROPHE in card.rolls_due:
            questions[asked_key(card.key)] = HEAD_DESTROYED
    return questions


def _values(table: TrackerState, battle: Battle) -> Values:
    holder, objectives = table.state.holder, objectives_of(table)
    values: dict[str, object] = {"holder": holder}
    values |= {f"met-{each.place}": "on" for each in objectives if each.met and not each.goal.counted}
    values |= {times_field(each.place): str(each.times) for each in objectives if each.goal.counted and each.stated}
    shown = [card for card in table.cards.values() if not card.timer(Status.UNKNOWN)]
    own = {card.key: card for card in shown if card.piece.battle == str(battle.pk)}
    for key, card in own.items():
        values |= {f"{key}-{name}": value for name, value in _row(card, holder).items()}
        if exits := table.scene.provisions.exits:
            values[f"{key}-exit"] = where = _exit(card, exits)
            # Where powering down is scored, a unit that did so is not lost as well.
            if where == exits.shut_down != exits.stayed and fate_of(card, holder) == Fate.LOST and not card.out:
                values[f"{key}-fate"] = Fate.USUAL
    values |= table.scene.engagement.report_values(table)
    values |= {killer_field(card.key): card.killer for card in shown if card.piece.foe and card.killer in own}
    for card in (card for card in shown if card.piece.foe):
        values |= _loss(card)
    keeps = keeps_salvage(table)
    prizes = [card for card in shown if card.captor == str(battle.pk) and card.piece.design and keeps]
    for card in (card for card in prizes if card.piece.foe):
        values[taken_field(card.key)] = card.verdict.damage
        values[owner_field(taken_field(card.key))] = table.state.marks[card.key].captured_by
    for place, card in enumerate([card for card in prizes if not card.piece.foe][:MOST_CAPTURES]):
        values |= {f"capture-{place}": card.piece.design, f"capture-{place}-damage": card.verdict.damage}
        values[f"capture-{place}-sheet"] = _sheet(card)
        values[owner_field(f"capture-{place}")] = table.state.marks[card.key].captured_by
    return {name: str(value) for name, value in values.items() if value}


def report_values(table: TrackerState) -> dict[Battle, Values]:
    """Only the open questions until the battle has ended. Both sides read the draft, so a unit under Unknown
    Status is left out."""
    fighting = (battle for battle in table.scene.battles if battle.status == Battle.Status.FIGHTING)
    return {
        battle: _open_questions(table, battle) | (_values(table, battle) if table.state.holder else {})
        for battle in fighting
    }


def _casualties(table: TrackerState, name: str, earlier: int, change: int) -> str:
    """An Ambush firefight adds its own to the same field."""
    piece = table.cards[name.removesuffix("-casualties")].piece
    return str(min(max(earlier + change, 0), piece.size - piece.casualties) or "")


def fill_reports(table: TrackerState, before: Mapping[Battle, Values]) -> None:
    """Lay over each draft only what has changed since `before`. So a tap that arrives after the end still counts, and
    what players typed into other fields stays."""
    for battle, now in report_values(table).items():
        was = before[battle]
        changes = {name: now.get(name, "") for name in was.keys() | now.keys() if was.get(name) != now.get(name)}
        questions = _open_questions(table, battle)
        if not (changes or questions):
            continue
        start = form_values(battle)
        # Filing and taking back the report, or an upgrade, leaves a draft without them.
        changes |= {name: question for name, question in questions.items() if name not in start}
        for name in (name for name in changes if name.removesuffix("-casualties") in table.cards):
            change = int(now.get(name, 0)) - int(was.get(name, 0))
            changes[name] = _casualties(table, name, count_in(start, name) or 0, change)
        if changes:
            save_draft(table.member.campaign, battle, changes, start=start, gm=False)


def fill_in_the_enemy(battle: Battle, member: Member) -> None:
    """An enemy that is revealed after the battle has ended still brings its losses to the report."""
    table = TrackerState.of(member, battle)
    if table.state.holder:
        unseen = replace(table.scene, pieces=[piece for piece in table.scene.pieces if not piece.foe])
        fill_reports(table, report_values(TrackerState(member, table.rules, unseen, table.replay)))
