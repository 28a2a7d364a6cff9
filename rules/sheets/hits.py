"""A hit on any sort of unit, and an attack that has yet to be split into hits."""

from rules.names import count
from rules.refusal import Refusal
from rules.sheets import mechs, tables, vehicles
from rules.sheets.acts import Attack, Hit
from rules.sheets.draft import Draft
from rules.sheets.layout import Form
from rules.sheets.state import Check, Side, Table
from rules.units import Kind

MOST_LOCATION_ROLLS = 80


def land(draft: Draft, hit: Hit, *, falling: bool = False) -> None:
    layout, location = draft.layout, draft.layout.location(hit.location)
    if layout.kind == Kind.MECH:
        mechs.hit(draft, location.key, hit.damage, rear=hit.side == Side.REAR, critical=hit.critical, falling=falling)
    elif layout.kind == Kind.VEHICLE:
        vehicles.hit(draft, location.key, hit.damage, hit.side, critical=hit.critical, motive=hit.motive)
    elif layout.form == Form.INFANTRY:
        draft.say(f"{count(draft.breach(location.key, hit.damage), 'trooper')} lost")
    else:
        damage = min(hit.damage, 1) if layout.stepwise else hit.damage
        armor = draft.strip(location.key, damage)
        draft.report(location, armor, draft.breach(location.key, damage - armor))


def scatter(draft: Draft, damage: int, group: int, side: Side, table: Table = Table.SHOT, reason: str = "") -> None:
    """Asks for a location for each group of points, and for what is over."""
    if draft.layout.form == Form.INFANTRY:
        return land(draft, Hit("troopers", damage))
    whole, rest = divmod(damage, group or damage or 1)
    if whole > MOST_LOCATION_ROLLS:
        raise Refusal(f"One attack rolls {MOST_LOCATION_ROLLS} locations at most.", field="damage")
    for amount in [group or damage] * whole + [rest] * bool(rest):
        draft.ask(Check.LOCATION, amount=amount, side=side, table=table, reason=reason)
    return None


def attack(draft: Draft, act: Attack) -> None:
    if not act.damage:
        raise Refusal("Enter the damage, which is 1 or more.", field="damage")
    if act.rack <= 1:
        scatter(draft, act.damage, act.group, act.side, act.table)
    elif act.rack not in tables.CLUSTERS:
        raise Refusal(f"The cluster table has no row for {act.rack}.", field="rack")
    elif act.group and act.damage * act.rack > MOST_LOCATION_ROLLS * act.group:
        raise Refusal(f"One attack rolls {MOST_LOCATION_ROLLS} locations at most.", field="damage")
    else:
        draft.ask(
            Check.CLUSTER,
            amount=act.damage,
            modifier=act.modifier,
            rack=act.rack,
            group=act.group,
            side=act.side,
            table=act.table,
        )
    if act.table == Table.KICK and draft.layout.kind == Kind.MECH:
        mechs.ask_piloting(draft, "kicked")
