"""A file is made to be handed on, so it holds what an onlooker sees: not even the asker's own sealed choices. Each
contract goes back to where it can go on without them."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from campaigns.contracts.models import Bye, Contract, Envelope, Party, Standing
from campaigns.contracts.selectors import party_seen
from campaigns.core.export import Copy, Exported
from campaigns.core.export.shapes import HouseRules, Id, Number, Record, Small, Working, one_of, playable
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from rules.fortune.clauses import CLAUSES, EMPLACEMENT_UPGRADES, EMPLACEMENT_WEAPONS
from rules.fortune.contracts import Mission, Side, Size
from rules.refusal import Refusal
from rules.units import Kind

_Clause: Any = one_of(CLAUSES)
_Weapon: Any = one_of(EMPLACEMENT_WEAPONS)
_Upgrade: Any = one_of(EMPLACEMENT_UPGRADES)


class ListedUnit(Record):
    id: Id | None
    name: str
    kind: Kind
    tons: Number
    bv: int
    gunnery: Small
    piloting: Small
    c3: bool
    troopers: Small = 0
    crew: str = ""
    commander: bool = False


class Choices(Record):
    weapon: _Weapon = ""
    upgrade: _Upgrade = ""


def _restart_bidding(copy: Copy, contract: Contract, parties: list[Party]) -> None:
    if contract.rebidding or any(party.answered for party in parties):
        copy.notes.append(f"{contract} goes back to the start of its bidding: the bids are sealed.")
    if contract.minutes:
        copy.notes.append(f"{contract} loses its deadline.")
    contract.rebidding, contract.minutes, contract.deadline = False, None, None
    for party in parties:
        party.answered = party.bidding = party.tied = False
        party.open = party.open and not contract.open_board


def _restart_step(copy: Copy, contract: Contract, parties: list[Party]) -> None:
    for party in parties:
        name = copy.table(Force)[party.force_id]
        if contract.stage == Contract.Stage.LISTS and party.list_locked:
            party.list_locked = False
            copy.free_force(party.force_id, contract)
            copy.notes.append(f"{name} chooses its force for {contract} again: its list is sealed.")
        elif contract.stage == Contract.Stage.CLAUSES and party.clauses_locked:
            party.clauses_locked = False
            copy.notes.append(f"{name} chooses its clauses for {contract} again: they are sealed.")
        elif contract.stage == Contract.Stage.BATTLE:
            for key in (key for key in CLAUSES if key in party.seals and key not in party.opened):
                del party.seals[key]
                copy.notes.append(
                    f"The hexes of the {CLAUSES[key].name} of {name} in {contract} are sealed. "
                    "Its players should note them on paper: the battle goes on without them."
                )


def _empty_envelopes(copy: Copy) -> None:
    contracts = copy.table(Contract)
    for envelope in copy.rows(Envelope):
        envelope.party = copy.table(Party)[envelope.party_id]
        shown = party_seen(contracts[envelope.contract_id], envelope, played=())
        envelope.bid, envelope.rebid, envelope.units = shown.bid, shown.rebid, shown.units
        envelope.clauses, envelope.choices, envelope.hexes = shown.spent, shown.choices, shown.hexes


def _set_back(copy: Copy) -> None:
    parties = defaultdict(list)
    for party in copy.rows(Party, retired=False):
        parties[party.contract_id].append(party)
    for contract in copy.rows(Contract, retired=False):
        if contract.live:
            restart = _restart_bidding if contract.stage == Contract.Stage.BIDDING else _restart_step
            restart(copy, contract, parties[contract.pk])
        elif contract.void:
            copy.notes.append(f"{contract} is void, and whatever it had sealed stays behind.")


def _require_no_secrets(op: Operation, force: Force) -> None:
    held = Envelope.objects.filter(party__force=force, party__open=True).select_related("party", "contract")
    for envelope in held:
        inside, outside = (party_seen(envelope.contract, envelope, played) for played in ([force.pk], []))
        if replace(inside, mine=False) != outside:
            raise Refusal(f"{force} holds sealed choices in {envelope.contract}. Come back once they are revealed.")


TABLES = [
    Exported(
        Contract,
        {"size": Size, "mission": Mission, "house_rules": HouseRules, "workings": list[Working]},
        checks={"house_rules": playable},
        set_back=_set_back,
        has_page=True,
        timed=True,
    ),
    Exported(
        Party,
        {
            "side": one_of(Side, blank=True),
            "bv": Working,
            "budget": Working,
            "support": list[ListedUnit],
            "statement": list[Working],
            "seals": dict[_Clause, str],
            "opened": list[_Clause],
        },
    ),
    Exported(
        Envelope,
        {"units": list[ListedUnit], "clauses": dict[_Clause, Small], "choices": Choices, "hexes": dict[_Clause, str]},
        hide=_empty_envelopes,
        secret_history=True,
        require_no_secrets=_require_no_secrets,
    ),
    Exported(Standing),
    Exported(Bye),
]
