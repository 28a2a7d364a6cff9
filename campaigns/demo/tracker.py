"""The demo's battle in progress."""

from collections.abc import Callable
from uuid import uuid4

from accounts.models import User
from campaigns.battles.models import Battle
from campaigns.core.call import Call
from campaigns.core.models import Member
from campaigns.tracker.log import record
from campaigns.tracker.provisions import ENEMY, US
from campaigns.tracker.table import TrackerState

RAIDERS = ("Warhammer WHM-6R", "Hunchback HBK-4G", "Griffin GRF-1N", "Jenner JR7-D")


def track_battle(by: Callable[[User], Call], player: User, battle: Battle) -> None:
    """Three turns are played, and the fourth has begun. Without a revealed enemy, a lance is added at the table."""
    call = by(player)
    member = Member.objects.select_related("campaign").get(campaign=call.campaign, user=player)

    def tap(*taps: dict[str, object]) -> TrackerState:
        sent = [(uuid4().hex, {name: str(value) for name, value in each.items()}) for each in taps]
        recorded = record(member, battle, sent, call.dice)
        for refusal in recorded.refusals.values():
            raise refusal
        return recorded.table

    def machines(side: str) -> list[str]:
        cards = [card for card in table.cards.values() if card.piece.side == side and card.machine]
        return [card.key for card in sorted(cards, key=lambda card: card.piece.kind != "mech")]

    def hits(card: str, what: str, number: int = 1) -> dict[str, object]:
        return {"do": "count", "card": card, "what": what, "by": number}

    table = tap({"do": "method", "method": "markers"})
    if not table.turn_limit:
        tap({"do": "turn_limit", "turns": 12})
    raider = {"do": "add", "side": ENEMY, "source": "catalogue", "gunnery": 4, "piloting": 5}
    table = tap(*({**raider, "design": name} for name in RAIDERS[len(machines(ENEMY)) :]))
    (first, second, third), (brute, brawler, sniper) = (machines(US) * 3)[:3], machines(ENEMY)[:3]
    turns: list[list[dict[str, object]]] = [
        [hits(brute, "body"), hits(first, "body")],
        [hits(brawler, "combat"), hits(second, "movement"), {"do": "damage_die", "card": third}, hits(first, "wounds")],
        [hits(brute, "body", 2), hits(first, "kills"), {"do": "credit", "card": brute, "killer": first}],
        [
            hits(sniper, "combat", 3),
            {"do": "status", "card": second, "status": "torso_jammed", "timer": "d6"},
            {"do": "artillery", "piece": "Long Tom", "hex": "0809", "gunnery": 4, "spotter": 3},
            {"do": "objective", "place": 0, "on": 1},
        ],
    ]
    for turn, taps in enumerate(turns, 1):
        ending: list[dict[str, object]] = [{"do": "end_turn", "turn": turn}] * (turn < len(turns))
        tap({"do": "initiative", "turn": turn}, *taps, *ending)
