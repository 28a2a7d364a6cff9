"""The board, a contract's page and sheet, the standings, and the GM's steps."""

from collections import defaultdict
from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse

from campaigns.battles.models import Battle
from campaigns.contracts import bidding, display, gm_actions, making
from campaigns.contracts.forms import ContractForm, LeagueForm
from campaigns.contracts.league import LeagueHost
from campaigns.contracts.models import Contract, Standing
from campaigns.contracts.prompts import closing_prompt, next_step
from campaigns.contracts.selectors import (
    SeenContract,
    bars_to_contracts,
    company_summaries,
    contracts_seen,
    current_byes,
    live_contracts_seen,
    net_worths,
    records,
    with_nothing_to_list,
)
from campaigns.core.commands import Visit, command
from campaigns.core.features import provided
from campaigns.core.forms import RequiredReasonForm
from campaigns.core.models import Entry, Force, Roll
from campaigns.core.pages import Asker, CampaignRequest, campaign_view, find, page, paged, require_gm, require_player
from campaigns.core.seals import forces_played
from campaigns.core.tasks import Task
from rules.fortune.briefs import BRIEFS, GENERAL_RULES, RULES_OF_FREE_RETREAT, SUPPORT_RULES
from rules.fortune.contracts import Mission

TAG = "Contracts"


def find_contract(asker: Asker, contract_id: UUID) -> SeenContract:
    found = find(asker, Contract.objects.select_related("battle", "poster"), contract_id)
    return contracts_seen(asker.member, [found])[0]


def free_companies(asker: Asker) -> tuple[list[Force], list[str]]:
    """The companies that can take a contract, and a sentence on each that cannot, or has nothing to field."""
    bars = bars_to_contracts(asker.campaign, company_summaries(asker.campaign))
    unready = with_nothing_to_list(asker.campaign, bars)
    remarks = {force: bar or ("has no unit that can go" if force in unready else "") for force, bar in bars.items()}
    return [force for force, bar in bars.items() if not bar], [f"{f} {text}." for f, text in remarks.items() if text]


def _joiners(asker: Asker, seen: SeenContract) -> dict[Force, str]:
    """The viewer's companies that are not bidding on an open contract, with any bar to their doing so."""
    if not seen.contract.takes_all_comers or (seen.mine and seen.mine.party.open):
        return {}
    played = forces_played(asker.member)
    # Nobody bids for two companies, even after withdrawing the first one's bid.
    allowed = {seen.mine.party.force_id} if seen.mine else played
    own = (each for each in company_summaries(asker.campaign) if each.force.pk in allowed)
    return bars_to_contracts(asker.campaign, own)


def _from_board(asker: Asker) -> dict[str, Any]:
    return {"back": asker.campaign.url("contracts"), "back_label": "Contracts", "section": "contracts"}


@campaign_view
def board(request: CampaignRequest) -> HttpResponse:
    live = [(seen, next_step(seen, request.member)) for seen in live_contracts_seen(request.campaign, request.member)]
    over = Contract.objects.filter(campaign=request.campaign).exclude(pk__in=[seen.contract.pk for seen, _ in live])
    rows = paged(request, over, 20)
    return page(
        request,
        "contracts/board.html",
        live=live,
        byes=current_byes(request.campaign),
        rows=rows,
        past=contracts_seen(request.member, rows),
        section="contracts",
    )


@command("contracts/new/", "contract_new", "Make a contract, with every option", TAG, ContractForm)
def make(visit: Visit) -> Task:
    require_player(visit)
    free, busy = free_companies(visit)
    ticked = (
        free if len(free) == 2 else [force for force in free if force.pk == getattr(visit.member, "own_force_id", None)]
    )
    return Task(
        making.make_contract,
        partial(ContractForm, rules=visit.campaign.rules, free=free, ticked=ticked),
        title="Roll a contract",
        intro=" ".join(["Its employer, target and mission are rolled in view of all.", *busy]),
        submit="Roll it",
        quiet=True,
        **_from_board(visit),
    )


@command("contracts/league-night/", "league_night", "Pair a league night", TAG, LeagueForm)
def league(visit: Visit) -> Task:
    require_gm(visit)
    free, busy = free_companies(visit)
    coming = next((host.coming(visit.campaign) for host in provided(LeagueHost)), None)
    ticked = [force for force in free if not force.in_battle and (coming is None or force.pk in coming)]
    return Task(
        making.pair_league_night,
        partial(LeagueForm, rules=visit.campaign.rules, free=free, ticked=ticked),
        title="League night",
        intro=" ".join(["Pairs the companies with the fewest rematches, and rolls a contract for each pair.", *busy]),
        submit="Pair and roll",
        **_from_board(visit),
    )


@campaign_view
def contract(request: CampaignRequest, contract_id: UUID) -> HttpResponse:
    seen, member = find_contract(request, contract_id), request.member
    found = seen.contract
    entries = Entry.objects.filter(touches__subject=found.pk, touches__changed=True, undone_by=None, final=False)
    history = list(entries.defer("changes", "workings", "notes"))
    joiners, prompt = _joiners(request, seen), next_step(seen, member)
    closes = found.live and found.stage == Contract.Stage.BIDDING and seen.bids >= 2
    prompted_to_close = prompt is not None and prompt == closing_prompt(seen, member)
    fighting = found.live and found.battle and found.battle.status == Battle.Status.FIGHTING
    settled = found.stage == Contract.Stage.SETTLED
    fought = found.battle if settled and seen.mine and seen.mine.party.side else None
    return page(
        request,
        "contracts/contract.html",
        seen=seen,
        contract=found,
        brief=BRIEFS[Mission(found.mission)],
        prompt=prompt,
        joiners=[force for force, bar in joiners.items() if not bar],
        barred={force: bar for force, bar in joiners.items() if bar},
        may_close=closes and bidding.may_close(found, member) and not prompted_to_close,
        steps=display.steps(found) if found.live else [],
        waits_for=display.waits_for(seen) if found.live else "",
        fighting=fighting,
        at_the_table=fighting and "table" in request.campaign.playing,
        statements=sorted(seen.sides, key=lambda side: not side.mine),
        rolls=Roll.objects.filter(entry__in=[entry for entry in history if entry.kind != "contract.league"]),
        entries=history,
        settlement=next((entry for entry in history if entry.kind == "battle.confirm"), None) if settled else None,
        fought=fought and fought.deployments.select_related("unit", "crew"),
        section="contracts",
    )


@campaign_view
def sheet(request: CampaignRequest, contract_id: UUID) -> HttpResponse:
    seen = find_contract(request, contract_id)
    context: dict[str, Any] = {
        "brief": BRIEFS[Mission(seen.contract.mission)],
        "general": GENERAL_RULES if seen.contract.breakable else RULES_OF_FREE_RETREAT,
        "support": SUPPORT_RULES,
    }
    return page(request, "contracts/sheet.html", seen=seen, contract=seen.contract, section="contracts", **context)


@campaign_view
def standings(request: CampaignRequest) -> HttpResponse:
    campaign, points = request.campaign, defaultdict(list)
    for standing in Standing.objects.filter(campaign=campaign).exclude(points=0).order_by("-points"):
        points[standing.force_id].append(standing)
    tally = records(campaign)
    table = [(force, worth, tally[force.pk], points[force.pk]) for force, worth in net_worths(campaign).items()]
    rows = paged(request, Contract.objects.filter(campaign=campaign, attacker_pay__isnull=False), 20)
    table.sort(key=lambda row: -row[1].value)
    return page(
        request,
        "contracts/standings.html",
        table=table,
        rows=rows,
        bids=contracts_seen(request.member, rows),
        section="contracts",
    )


@command("contracts/<uuid:contract_id>/close/", "contract_close", "Close the bidding", TAG)
def close(visit: Visit, contract_id: UUID) -> Task:
    found = find(visit, Contract, contract_id)
    if not bidding.may_close(found, visit.member):
        raise PermissionDenied(bidding.WHO_CLOSES)
    intro = "The bids are opened now. A company that has not answered is passed over."
    return Task(
        bidding.close_bidding,
        fixed={"contract": found},
        title="Close the bidding?",
        intro=intro,
        submit="Open the bids",
        back=found,
        quiet=True,
        section="contracts",
    )


@command("contracts/<uuid:contract_id>/<uuid:force_id>/pass-over/", "pass_over", "Pass over a company", TAG)
def pass_over(visit: Visit, contract_id: UUID, force_id: UUID) -> Task:
    require_gm(visit)
    found, force = find(visit, Contract, contract_id), find(visit, Force, force_id)
    fixed = {"contract": found, "force": force}
    return Task(
        gm_actions.pass_over,
        fixed=fixed,
        title=f"Pass over {force}?",
        submit="Pass them over",
        back=found,
        section="contracts",
    )


@command("contracts/<uuid:contract_id>/void/", "contract_void", "Void a contract", TAG, RequiredReasonForm)
def void(visit: Visit, contract_id: UUID) -> Task:
    require_gm(visit)
    found = find(visit, Contract, contract_id)
    return Task(
        gm_actions.void_contract,
        RequiredReasonForm,
        {"contract": found},
        title=f"Void {found}?",
        intro="Its companies are free again, and nobody pays or is paid.",
        submit="Void it",
        back=found,
        danger=True,
        quiet=True,
        section="contracts",
    )
