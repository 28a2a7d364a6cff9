"""Where a contract stands, in words that everyone may read."""

from campaigns.battles.models import Battle
from campaigns.contracts.models import Contract
from campaigns.contracts.selectors import SeenContract
from rules.names import listed

Stage = Contract.Stage
STEPS = {Stage.BIDDING: "Bids", Stage.LISTS: "Forces", Stage.CLAUSES: "Clauses", Stage.BATTLE: "Battle"}
AWAITED = {Stage.BIDDING: "bid", Stage.LISTS: "choose a force", Stage.CLAUSES: "choose clauses"}
BATTLE_STATES: dict[str, str] = {
    Battle.Status.FILED: "Its report waits to be confirmed.",
    Battle.Status.DISPUTED: "Its report is disputed, and a GM decides.",
}


def _reported(contract: Contract) -> bool:
    return contract.battle is not None and contract.battle.status != Battle.Status.FIGHTING


def steps(contract: Contract) -> list[tuple[str, bool]]:
    """Of a live contract."""
    now = "Report" if _reported(contract) else STEPS[Stage(contract.stage)]
    return [(name, name == now) for name in (*STEPS.values(), "Report", "Pay")]


def waits_for(seen: SeenContract) -> str:
    """Of a live contract, for someone who has no step to take in it."""
    contract = seen.contract
    if contract.battle:
        return BATTLE_STATES.get(contract.battle.status, "The battle is being fought.")
    if late := listed(str(each.party) for each in seen.parties if each.waited_for):
        return f"Waiting for {late} to {AWAITED[Stage(contract.stage)]}."
    if contract.open_board:
        return "It is open to any company that is free."
    return "It needs two bids, and waits until it has them or a GM voids it."
