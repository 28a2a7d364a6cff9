"""What a contract asks of one viewer next."""

from django.urls import reverse

from campaigns.battles.models import Battle
from campaigns.contracts.models import Contract, Party
from campaigns.contracts.selectors import Dossier, Papers
from campaigns.core.models import Member
from campaigns.core.prompts import Prompt
from rules.names import listed


def step_path(route: str, contract: Contract, force_id: object) -> str:
    return reverse(route, args=[contract.campaign_id, contract.pk, force_id])


def _sealing(dossier: Dossier, mine: Papers, route: str, what: str, ask: str, button: str) -> Prompt:
    path = step_path(route, dossier.contract, mine.party.force_id)
    if mine.waited_for:
        return Prompt(ask, button, path)
    others = listed(str(each.party) for each in dossier.papers if each.waited_for)
    return Prompt(
        f"You have answered. {f'Waiting for {others}.' if others else 'The contract waits for more bids.'}",
        f"Change the {what}",
        path,
        urgent=False,
    )


def _reporting(battle: Battle, mine: Papers) -> Prompt:
    if battle.status == Battle.Status.FIGHTING and battle.dispute:
        return Prompt(f"The report is open again: “{battle.dispute}”", "Report", battle.url("report"))
    if battle.status == Battle.Status.FIGHTING:
        return Prompt("Fight the battle. Either side then files the report.", "Report", battle.url("report"))
    filed = battle.filed_by_id == mine.party.force_id
    if battle.status == Battle.Status.DISPUTED:
        text = f"The report is disputed: “{battle.dispute}” A GM decides."
        return Prompt(text, *(("Take it back", battle.url("reopen")) if filed else ("", "")), urgent=filed)
    if filed:
        return Prompt("Your report waits for the other side.", "Take it back", battle.url("reopen"), urgent=False)
    return Prompt("The other side has filed the report. Confirm it, or dispute it.", "Review", battle.url("agree"))


def prompt_for(dossier: Dossier) -> Prompt | None:
    """For a player of one of its companies."""
    contract, mine = dossier.contract, dossier.mine
    if mine is None or not mine.party.open:
        return None
    if contract.battle:
        return _reporting(contract.battle, mine)
    if contract.stage == Contract.Stage.BIDDING:
        if contract.rebidding and not mine.party.tied:
            return Prompt("Your bid stands, while the companies that tied bid again.", urgent=False)
        if contract.rebidding:
            return _sealing(dossier, mine, "bid", "bid", "Your bid is tied. Change it, or keep it.", "Bid again")
        ask = f"Name your price for {contract.tons} tons, in secret. The lowest bid attacks."
        return _sealing(dossier, mine, "bid", "bid", ask, "Bid")
    if contract.stage == Contract.Stage.LISTS:
        if any(side.party.borrowing == Party.Borrowing.ASKED for side in dossier.sides if side != mine):
            return Prompt(
                "The other side asks to borrow units.", "Answer", step_path("lend", contract, mine.party.force_id)
            )
        ask = f"You are the {mine.party.side}. Pick up to {contract.tons} tons, in secret."
        return _sealing(dossier, mine, "list", "force", ask, "Choose your force")
    if mine.party.owes_support:
        return Prompt(
            "You are the weaker side, and get support.",
            "Choose support",
            step_path("support", contract, mine.party.force_id),
        )
    ask = "Both forces are revealed. Spend your clause points, in secret."
    return _sealing(dossier, mine, "clauses", "clauses", ask, "Choose your clauses")


def gm_prompt(dossier: Dossier, member: Member) -> Prompt | None:
    battle = dossier.contract.battle
    if member.is_gm and dossier.contract.live and battle and battle.status == Battle.Status.DISPUTED:
        return Prompt(f"Its report is disputed: “{battle.dispute}”", "Decide", battle.url("report"))
    return None
