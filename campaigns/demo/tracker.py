"""The demo's battle in progress."""

from collections.abc import Callable
from uuid import uuid4

from accounts.models import User
from campaigns.battles.models import Battle
from campaigns.core.call import Call
from campaigns.core.models import Member
from campaigns.tracker.cards import Card
from campaigns.tracker.log import record
from campaigns.tracker.pending import AlreadyDone
from campaigns.tracker.provisions import ENEMY, SIDES, US
from campaigns.tracker.sheets.marking import sheet_of
from campaigns.tracker.state import PHONE
from campaigns.tracker.table import TrackerState
from rules.units import Kind

STAND_INS = ("Warhammer WHM-6R", "Hunchback HBK-4G", "Griffin GRF-1N")


def track_battle(by: Callable[[User], Call], player: User, battle: Battle) -> None:
    """Three turns are played on sheets, and in the fourth, rolls are due. A side with too few 'Mechs gets more."""
    call = by(player)
    member = Member.objects.select_related("campaign").get(campaign=call.campaign, user=player)

    def tap(*taps: dict[str, object]) -> TrackerState:
        sent = [(uuid4().hex, {name: str(value) for name, value in each.items()}) for each in taps]
        recorded = record(member, battle, sent, call.dice)
        for refusal in recorded.refusals.values():
            if not isinstance(refusal, AlreadyDone):
                raise refusal
        return recorded.table

    def mechs(side: str) -> list[Card]:
        cards = table.cards.values()
        return [card for card in cards if card.piece.side == side and card.sheet and card.piece.kind == Kind.MECH]

    def hit(card: Card, at: str, damage: int) -> dict[str, object]:
        return {"do": "hit", "card": card.key, "at": at, "damage": damage}

    def through(card: Card, at: str, points: int) -> dict[str, object]:
        """All of a location's armor, and so much of its structure."""
        return hit(card, at, sheet_of(card).layout.locations[at].armor + points)

    def advance(card: Card) -> list[dict[str, object]]:
        weapons = sheet_of(card).layout.weapons[:2]
        fire: list[dict[str, object]] = [{"do": "fire", "card": card.key, "weapon": each.key} for each in weapons]
        return [{"do": "move", "card": card.key, "mode": "run"}, *fire]

    table = tap({"do": "method", "method": PHONE})
    if not table.turn_limit:
        tap({"do": "turn_limit", "turns": 12})
    added = {"do": "add", "source": "catalogue", "gunnery": 4, "piloting": 5}
    for side in SIDES:
        table = tap(*({**added, "side": side, "design": name} for name in STAND_INS[len(mechs(side)) :]))
    (first, second, third), (brute, brawler, sniper) = mechs(US)[:3], mechs(ENEMY)[:3]
    kill: dict[str, object] = {"do": "credit", "card": brute.key, "killer": first.key}
    turns: list[list[dict[str, object]]] = [
        [*advance(first), hit(brute, "lt", 5), hit(first, "rl", 5), hit(first, "ct", 3)],
        [*advance(second), hit(brawler, "ra", 2), hit(second, "lt", 5), hit(third, "rt_rear", 2), hit(first, "rt", 4)],
        [*advance(first), through(brute, "ct", 31), *[kill] * bool(first.piece.battle)],
        [
            *advance(second),
            *(through(sniper, torso, 1) for torso in ("lt", "rt")),
            through(first, "la", 1),
            {"do": "artillery", "piece": "Long Tom", "hex": "0809", "gunnery": 4, "spotter": 3},
            {"do": "objective", "place": 0, "on": 1},
        ],
    ]
    for turn, taps in enumerate(turns, 1):
        ending: list[dict[str, object]] = [{"do": "end_turn", "turn": turn}] * (turn < len(turns))
        tap({"do": "initiative", "turn": turn}, *taps, *ending)
