"""What a contract brings to the tracker: its turn limit, its clauses, and the units that are on no roster."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaigns.battles.models import Battle
from campaigns.contracts.models import Contract
from campaigns.contracts.selectors import SeenParty, contracts_seen
from campaigns.core.models import Member
from campaigns.tracker.provisions import EMPLACEMENT, SIDES, Piece, Provisions
from campaigns.tracker.table import TrackerState
from rules.fortune.clauses import EMPLACEMENT_WEAPONS
from rules.ruleset import Ruleset
from rules.units import Kind

# For a list that does not say.
USUAL_SIZE = {Kind.INFANTRY: 28, Kind.BATTLE_ARMOR: 4, Kind.PROTOMECH: 5}


@dataclass(frozen=True)
class ClauseInPlay:
    """`key` is one of `rules.fortune.clauses.CLAUSES`. `hexes` holds only what the viewer may see, and
    `occupants` the units that are hidden in each."""

    side: str
    key: str
    points: int = 1
    detail: str = ""
    canceled: bool = False
    hexes: tuple[str, ...] = ()
    occupants: tuple[str, ...] = ()

    def hidden_in(self, where: str) -> str:
        return dict(zip(self.hexes, self.occupants, strict=True)).get(where, "")


@dataclass(frozen=True, kw_only=True)
class ContractProvisions(Provisions):
    """`rules` are those under which the clauses were agreed."""

    rules: Ruleset
    clauses: Sequence[ClauseInPlay] = ()
    # Whether leaving the field early can break the contract, and the ids of the units that commanders lead.
    breakable: bool = False
    commanders: Sequence[str] = ()

    def clause(self, side: str, key: str) -> ClauseInPlay | None:
        return next((each for each in self.clauses if (each.side, each.key) == (side, key)), None)


def provisions_at(table: TrackerState) -> ContractProvisions:
    """With no clauses, at a table that is not a contract's."""
    brought = table.scene.provisions
    return brought if isinstance(brought, ContractProvisions) else ContractProvisions(rules=table.rules)


def _lent(shown: SeenParty, side: str) -> Iterator[Piece]:
    borrowed = [("Borrowed", unit) for unit in shown.units if not unit["id"]]
    support = [("Support", unit) for unit in shown.party.support or ()]
    for place, (role, unit) in enumerate([*borrowed, *support], 1):
        yield Piece(
            f"{side}-{place}",
            unit["name"],
            side,
            unit["kind"],
            skills=f"{unit['gunnery']}/{unit['piloting']}",
            role=f"{role} {place}",
            note="Always obeys forced withdrawal, and claims no objective",
            size=unit.get("troopers") or USUAL_SIZE.get(unit["kind"], 0),
        )


def _emplacements(rules: Ruleset, shown: SeenParty, side: str) -> Iterator[Piece]:
    if "weapons_emplacement" not in shown.spent:
        return
    upgrade = shown.choices.get("upgrade")
    to_hit = "+0" if upgrade == "hidden" else "−4"
    for number in (1, 2):
        yield Piece(
            f"{side}-emplacement-{number}",
            f"Emplacement {number}",
            side,
            EMPLACEMENT,
            skills=f"{4 if upgrade == 'gunner' else 5}/–",
            note=f"Armed with {EMPLACEMENT_WEAPONS[shown.choices['weapon']]} · {to_hit} to be hit",
            size=max(int(rules[f"clause_in_play.{'reinforced_' * (upgrade == 'reinforced')}emplacement"]), 1),
        )


def provisions(battle: Battle, member: Member) -> Provisions:
    """The attacker is the battle's own force."""
    for seen in contracts_seen(member, Contract.objects.filter(battle=battle)):
        rules, pieces, clauses = seen.contract.rules_in(member.campaign), list[Piece](), []
        for side, shown in zip(SIDES, seen.sides, strict=True):
            pieces += [*_lent(shown, side), *_emplacements(rules, shown, side)]
            for taken in shown.clauses:
                held = taken.secret.held if taken.secret else {}
                terms = (side, taken.key, taken.points, taken.detail, taken.canceled)
                clauses.append(ClauseInPlay(*terms, hexes=tuple(held), occupants=tuple(held.values())))
        commanders = [unit["id"] for shown in seen.sides for unit in shown.units if unit.get("commander")]
        breakable = seen.contract.breakable
        return ContractProvisions(
            seen.turns, pieces, rules=rules, clauses=clauses, breakable=breakable, commanders=commanders
        )
    return Provisions()
