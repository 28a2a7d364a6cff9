"""Sealed clauses and secret hexes. Their reveal starts the battle."""

from collections.abc import Mapping
from decimal import Decimal

from campaigns.battles.models import Battle, Deployment
from campaigns.contracts.hexes import HIDDEN, described, occupants, seal_hexes, seal_hidden
from campaigns.contracts.models import Contract, Party
from campaigns.contracts.steps import envelope_of, name, own_side, record, roster_in, sides_of, standing_with
from campaigns.core.action import action
from campaigns.core.call import digest
from campaigns.core.errors import Conflict
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from rules.fortune.clauses import CLAUSES, EMPLACEMENT_UPGRADES, EMPLACEMENT_WEAPONS, agree_clauses, clause_points
from rules.names import count, listed
from rules.refusal import Refusal

ENGAGEMENT = "contract"


def _choices(spent: Mapping[str, int], weapon: str, upgrade: str) -> dict[str, str]:
    if not (points := spent.get("weapons_emplacement")):
        return {}
    if weapon not in EMPLACEMENT_WEAPONS:
        raise Refusal("Choose the emplacements' weapons.", field="weapon")
    if points > 1 and upgrade not in EMPLACEMENT_UPGRADES:
        raise Refusal("Choose what the second point buys.", field="upgrade")
    return {"weapon": weapon, **({"upgrade": upgrade} if points > 1 else {})}


def _start_battle(op: Operation, contract: Contract) -> None:
    op.reveal(f"The clauses of {contract} are revealed. To battle!", contract.path)
    attacker, defender = sides = sides_of(op, contract)
    battle = Battle(
        force_id=attacker.force_id, opponent_id=defender.force_id, name=str(contract), engagement=ENGAGEMENT
    )
    op.save(battle, status=Battle.Status.FIGHTING, fp=Decimal(0))
    for party in sides:
        envelope, roster = envelope_of(op, party), roster_in(op, op.get(Force, party.force_id))
        crews, listed_ids = {crew.pk: crew for crew in roster.people}, {entry["id"] for entry in envelope.units}
        for unit in (unit for unit in roster.units if str(unit.pk) in listed_ids):
            assert unit.crew_id
            crew = crews[unit.crew_id]
            op.save(Deployment(battle=battle, unit=unit, crew=crew, unit_name=str(unit), crew_name=crew.name))
        op.save(party, seals={key: digest(text) for key, text in envelope.hexes.items()})
        op.note(f"{name(op, party)} took {listed(CLAUSES[key].name for key in envelope.clauses) or 'no clauses'}.")
        op.outcome.notes += [f"Seal on the hexes of {CLAUSES[key].name}: {seal}" for key, seal in party.seals.items()]
    op.save(contract, stage=Contract.Stage.BATTLE, battle=battle)
    record(op, contract, f"{name(op, attacker)} and {name(op, defender)} signed {contract}")


def seal_clauses(op: Operation, contract: Contract, party: Party) -> None:
    op.save(party, clauses_locked=True)
    if all(side.clauses_locked for side in sides_of(op, contract)):
        _start_battle(op, contract)


@action("contract.clauses")
def lock_clauses(
    op: Operation,
    *,
    contract: Contract,
    force: Force,
    spent: Mapping[str, int],
    hexes: Mapping[str, str] | None = None,
    hidden: Mapping[int, str] | None = None,
    weapon: str = "",
    upgrade: str = "",
) -> None:
    """They can be changed until the other side locks its own. `hidden` has a hex for each hidden unit's number."""
    party, rules = own_side(op, contract, force, Contract.Stage.CLAUSES), contract.rules_in(op.campaign)
    if party.owes_support:
        raise Refusal("Choose your support first: part of it can be traded for clause points.")
    held = standing_with(op, party, contract.employer_of(party.side)).points
    points, spent = (
        clause_points(rules, faction_points=held, traded=party.traded),
        {k: v for k, v in spent.items() if v},
    )
    agreed = agree_clauses(rules, spent, points, side=party.side, mission=contract.mission, size=contract.size)
    envelope = envelope_of(op, party)
    secret = {key: seal_hexes(key, (hexes or {}).get(key, "")) for key in spent if CLAUSES[key].hexes and key != HIDDEN}
    if HIDDEN in spent:
        secret[HIDDEN] = seal_hidden(rules, [*envelope.units, *(party.support or ())], hidden or {})
    op.save(envelope, clauses=spent, choices=_choices(spent, weapon, upgrade), hexes=secret)
    op.outcome.headline = f"{count(agreed.points_left.whole, 'point')} left"
    if op.previewing:
        op.show(agreed.points_left)
        op.note(f"Salvage rights {agreed.salvage_percent}%, loss compensation {agreed.loss_percent}%.")
    record(op, contract, f"{force} locked its clauses for {contract}")
    seal_clauses(op, contract, party)


@action("contract.hexes")
def reveal_hexes(op: Operation, *, contract: Contract, force: Force, clause: str) -> None:
    party = own_side(op, contract, force, Contract.Stage.BATTLE)
    if clause not in party.seals or clause in party.opened:
        raise Conflict("There are no such hexes left to reveal.")
    op.reveal()
    op.save(party, opened=[*party.opened, clause])
    envelope = envelope_of(op, party)
    text = envelope.hexes[clause]
    held = occupants(text, [*envelope.units, *(party.support or ())])
    op.note(f"The SHA-256 of “{text}” is the seal that was recorded before the battle, {party.seals[clause]}.")
    record(op, contract, f"{force} revealed its {CLAUSES[clause].name}: {described(held)}")
    op.announce(f"{op.outcome.summary}.", contract.path)
