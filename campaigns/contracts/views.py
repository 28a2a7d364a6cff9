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
from campaigns.contracts.models import Contract, Party, Standing
from campaigns.contracts.prompts import gm_prompt, prompt_for
from campaigns.contracts.selectors import Dossier, dossiers, live_dossiers, records
from campaigns.contracts.steps import bar_to_contracts
from campaigns.core.form_pages import form_page
from campaigns.core.forms import RequiredReasonForm
from campaigns.core.models import Entry, Force, Roll
from campaigns.core.pages import CampaignRequest, campaign_view, find, page, paged, require_gm, require_player
from campaigns.core.seals import forces_played
from campaigns.roster.pricing import to_cbills
from campaigns.roster.selectors import Roster, rosters
from rules.fortune.briefs import BRIEFS, GENERAL_RULES, SUPPORT_RULES
from rules.fortune.contracts import Mission
from rules.working import Worked


def dossier_of(request: CampaignRequest, contract_id: UUID) -> Dossier:
    return dossiers(request.member, [find(request, Contract.objects.select_related("battle"), contract_id)])[0]


def _companies(request: CampaignRequest) -> list[Roster]:
    active = Force.objects.filter(campaign=request.campaign, stage=Force.Stage.ACTIVE, raised=False)
    return rosters(request.campaign.rules, active, owners=False)


def _free(request: CampaignRequest) -> tuple[list[Force], list[str]]:
    """The companies that can take a contract, and why the others cannot."""
    held = Party.objects.filter(campaign=request.campaign, open=True).select_related("contract")
    holds = {party.force_id: party.contract for party in held}
    bars = {roster.force: bar_to_contracts(roster, holds.get(roster.force.pk)) for roster in _companies(request)}
    return [force for force, bar in bars.items() if not bar], [f"{force} {bar}." for force, bar in bars.items() if bar]


def _from_board(request: CampaignRequest) -> dict[str, Any]:
    return {"back": request.campaign.url("contracts"), "back_label": "Contracts", "section": "contracts"}


@campaign_view
def board(request: CampaignRequest) -> HttpResponse:
    live = [(dossier, prompt_for(dossier)) for dossier in live_dossiers(request.campaign, request.member)]
    over = Contract.objects.filter(campaign=request.campaign).exclude(
        pk__in=[dossier.contract.pk for dossier, _ in live]
    )
    rows = paged(request, over, 20)
    return page(
        request, "contracts/board.html", live=live, rows=rows, past=dossiers(request.member, rows), section="contracts"
    )


@campaign_view
def make(request: CampaignRequest) -> HttpResponse:
    require_player(request)
    free, busy = _free(request)
    ticked = (
        free
        if len(free) == 2
        else [force for force in free if force.pk == getattr(request.member, "own_force_id", None)]
    )
    return form_page(
        request,
        making.make_contract,
        partial(ContractForm, rules=request.campaign.rules, free=free, ticked=ticked),
        title="Roll a contract",
        intro=" ".join(["Its employer, target and mission are rolled in view of all.", *busy]),
        submit="Roll it",
        quiet=True,
        **_from_board(request),
    )


@campaign_view
def league(request: CampaignRequest) -> HttpResponse:
    require_gm(request)
    free, busy = _free(request)
    return form_page(
        request,
        making.pair_league_night,
        partial(
            LeagueForm, rules=request.campaign.rules, free=free, ticked=[force for force in free if not force.in_battle]
        ),
        title="League night",
        intro=" ".join(["Pairs the companies with the fewest rematches, and rolls a contract for each pair.", *busy]),
        submit="Pair and roll",
        **_from_board(request),
    )


@campaign_view
def contract(request: CampaignRequest, contract_id: UUID) -> HttpResponse:
    dossier, member = dossier_of(request, contract_id), request.member
    found = dossier.contract
    entries = Entry.objects.filter(touches__subject=found.pk, touches__changed=True, undone_by=None, final=False)
    history = list(entries.defer("changes", "workings", "notes"))
    joins = found.live and found.open_board and not found.rebidding and found.stage == Contract.Stage.BIDDING
    companies = Force.objects.filter(stage=Force.Stage.ACTIVE, raised=False)
    outside = joins and not (dossier.mine and dossier.mine.party.open)
    settled = found.stage == Contract.Stage.SETTLED
    fought = found.battle if settled and dossier.mine and dossier.mine.party.side else None
    return page(
        request,
        "contracts/contract.html",
        dossier=dossier,
        contract=found,
        brief=BRIEFS[Mission(found.mission)],
        prompt=gm_prompt(dossier, member) or prompt_for(dossier),
        joiners=companies.filter(pk__in=forces_played(member)) if outside else [],
        may_close=found.live
        and found.stage == Contract.Stage.BIDDING
        and bidding.may_close(found, member)
        and sum(each.party.open and each.party.bidding for each in dossier.papers) >= 2,
        steps=display.steps(found) if found.live else [],
        waits_for=display.waits_for(dossier) if found.live else "",
        fighting=found.live and found.battle and found.battle.status == Battle.Status.FIGHTING,
        statements=sorted(dossier.sides, key=lambda side: not side.mine),
        rolls=Roll.objects.filter(entry__in=[entry for entry in history if entry.kind != "contract.league"]),
        entries=history,
        settlement=history[0] if settled else None,
        fought=fought and fought.deployments.select_related("unit", "crew"),
        section="contracts",
    )


@campaign_view
def sheet(request: CampaignRequest, contract_id: UUID) -> HttpResponse:
    dossier = dossier_of(request, contract_id)
    context: dict[str, Any] = {
        "brief": BRIEFS[Mission(dossier.contract.mission)],
        "general": GENERAL_RULES,
        "support": SUPPORT_RULES,
    }
    return page(
        request, "contracts/sheet.html", dossier=dossier, contract=dossier.contract, section="contracts", **context
    )


def _net_worth(roster: Roster) -> Worked:
    rules, force = roster.rules, roster.force
    worth = Worked("Net worth", "C-bills").plus("C-bills", force.cbills)
    rate = 1 if rules.fortune else roster.rates.current
    if not rules.fortune:
        worth = worth.plus("WP and SP, converted", to_cbills(rules, force.sp + force.wp * rate))
    worth = worth.plus("Units, at what they would sell for", to_cbills(rules, roster.value.whole))
    return worth.plus("Debt", -to_cbills(rules, force.debt * rate)) if force.debt else worth


@campaign_view
def standings(request: CampaignRequest) -> HttpResponse:
    campaign, points = request.campaign, defaultdict(list)
    for standing in Standing.objects.filter(campaign=campaign).exclude(points=0).order_by("-points"):
        points[standing.force_id].append(standing)
    tally = records(campaign)
    table = [
        (each.force, _net_worth(each), tally[each.force.pk], points[each.force.pk]) for each in _companies(request)
    ]
    rows = paged(request, Contract.objects.filter(campaign=campaign, attacker_pay__isnull=False), 20)
    table.sort(key=lambda row: -row[1].value)
    return page(
        request,
        "contracts/standings.html",
        table=table,
        rows=rows,
        bids=dossiers(request.member, rows),
        section="contracts",
    )


@campaign_view
def close(request: CampaignRequest, contract_id: UUID) -> HttpResponse:
    found = find(request, Contract, contract_id)
    if not bidding.may_close(found, request.member):
        raise PermissionDenied(bidding.WHO_CLOSES)
    intro = "The bids are opened now. A company that has not answered is passed over."
    return form_page(
        request,
        bidding.close_bidding,
        fixed={"contract": found},
        title="Close the bidding?",
        intro=intro,
        submit="Open the bids",
        back=found,
        quiet=True,
        section="contracts",
    )


@campaign_view
def pass_over(request: CampaignRequest, contract_id: UUID, force_id: UUID) -> HttpResponse:
    require_gm(request)
    found, force = find(request, Contract, contract_id), find(request, Force, force_id)
    fixed = {"contract": found, "force": force}
    return form_page(
        request,
        gm_actions.pass_over,
        fixed=fixed,
        title=f"Pass over {force}?",
        submit="Pass them over",
        back=found,
        section="contracts",
    )


@campaign_view
def void(request: CampaignRequest, contract_id: UUID) -> HttpResponse:
    require_gm(request)
    found = find(request, Contract, contract_id)
    return form_page(
        request,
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
