"""What the table puts in the after-battle report's draft."""

from collections.abc import Mapping

from campaigns.battles.drafts import count_in, form_values, save_draft
from campaigns.battles.foes import killer_field, taken_field
from campaigns.battles.models import Battle
from campaigns.battles.report import MOST_CAPTURES, Fate, Holder
from campaigns.tracker.cards import LEFT, Card
from campaigns.tracker.provisions import other
from campaigns.tracker.table import Table
from rules.chaos.crews import DEADLY_WOUNDS
from rules.markers.statuses import Status
from rules.units import Damage

Values = dict[str, str]


def fate_of(card: Card, holder: str) -> Fate:
    overrun = holder == other(card.piece.side)
    if LEFT in card.ticks:
        return Fate.RECOVERED if card.verdict.damage == Damage.DESTROYED else Fate.USUAL
    if card.verdict.immobile:
        return Fate.USUAL if card.verdict.damage == Damage.DESTROYED else Fate.IMMOBILE
    # Shut down, abandoned or with nobody alive in it: sound enough, but it cannot get away.
    return Fate.LOST if overrun and (card.stranded or card.out) else Fate.USUAL


def _row(card: Card, holder: str) -> dict[str, object]:
    row: dict[str, object] = {"kills": card.count("kills"), "edge": card.count("edge")}
    row[f"ammo_{card.piece.ammo}"] = card.count("ammo")
    if not card.machine:
        return row | {"casualties": card.count("casualties"), "damaged_suits": card.count("suits")}
    dead = "crew_killed" in card.ticks or card.piece.wounds + card.count("wounds") >= DEADLY_WOUNDS
    damage = "" if card.verdict.damage == Damage.NONE else card.verdict.damage
    return row | {
        "damage": damage,
        "wounds": DEADLY_WOUNDS if dead else card.count("wounds"),
        "fate": fate_of(card, holder),
    }


def _values(table: Table, battle: Battle) -> Values:
    holder = table.state.holder
    values: dict[str, object] = {"holder": holder, **{f"met-{place}": "on" for place in table.state.met}}
    shown = [card for card in table.cards.values() if not card.timer(Status.UNKNOWN)]
    own = {card.key: card for card in shown if card.piece.battle == str(battle.pk)}
    for key, card in own.items():
        values |= {f"{key}-{name}": value for name, value in _row(card, holder).items()}
    values |= {killer_field(card.key): card.killer for card in shown if card.piece.foe and card.killer in own}
    prizes = [card for card in shown if card.captor == str(battle.pk) and card.piece.design and holder == Holder.US]
    values |= {taken_field(card.key): card.verdict.damage for card in prizes if card.piece.foe}
    for place, card in enumerate([card for card in prizes if not card.piece.foe][:MOST_CAPTURES]):
        values |= {f"capture-{place}": card.piece.design, f"capture-{place}-damage": card.verdict.damage}
    return {name: str(value) for name, value in values.items() if value}


def report_values(table: Table) -> dict[Battle, Values]:
    """Nothing until the battle has ended. Both sides read the draft, so a unit under Unknown Status is left out."""
    fighting = (battle for battle in table.scene.battles if battle.status == Battle.Status.FIGHTING)
    return {battle: _values(table, battle) if table.state.holder else {} for battle in fighting}


def _casualties(table: Table, name: str, earlier: int, change: int) -> str:
    """An Ambush firefight adds its own to the same field."""
    piece = table.cards[name.removesuffix("-casualties")].piece
    return str(min(max(earlier + change, 0), piece.size - piece.casualties) or "")


def fill_reports(table: Table, before: Mapping[Battle, Values]) -> None:
    """Lay over each draft only what has changed since `before`. So a tap that arrives after the end still counts, and
    what players typed into other fields stays."""
    for battle, now in report_values(table).items():
        was = before[battle]
        changes = {name: now.get(name, "") for name in was.keys() | now.keys() if was.get(name) != now.get(name)}
        if not changes:
            continue
        start = form_values(battle)
        for name in (name for name in changes if name.endswith("-casualties")):
            change = int(now.get(name, 0)) - int(was.get(name, 0))
            changes[name] = _casualties(table, name, count_in(start, name) or 0, change)
        save_draft(table.member.campaign, battle, changes, start=start, gm=False)
