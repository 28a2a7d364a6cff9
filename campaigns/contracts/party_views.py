"""The steps that one company takes in a contract."""

from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.contracts import bidding, clauses, forms, lists
from campaigns.contracts.costs import break_even
from campaigns.contracts.models import Contract
from campaigns.contracts.selectors import Papers
from campaigns.contracts.suggestions import suggest_support
from campaigns.contracts.views import dossier_of
from campaigns.core.action import Action
from campaigns.core.form_pages import FormFactory, form_page
from campaigns.core.forms import ActionForm
from campaigns.core.models import Force
from campaigns.core.pages import CampaignRequest, campaign_view, commanded_force
from campaigns.core.seals import forces_played
from campaigns.roster.selectors import roster_of
from rules.fortune.briefs import BRIEFS, SUPPORT_RULES
from rules.fortune.contracts import Mission


@dataclass(frozen=True)
class Step:
    request: CampaignRequest
    contract: Contract
    force: Force
    papers: Papers | None
    over: bool

    def page(
        self, action: Action, form: FormFactory = ActionForm, fixed: dict[str, Any] | None = None, **context: Any
    ) -> HttpResponse:
        fixed = {"contract": self.contract, "force": self.force, **(fixed or {})}
        return form_page(
            self.request,
            action,
            form,
            fixed,
            back=self.contract,
            contract=self.contract,
            section="contracts",
            **context,
        )


def _step(request: CampaignRequest, contract_id: UUID, force_id: UUID, stage: Contract.Stage) -> Step:
    dossier, force = dossier_of(request, contract_id), commanded_force(request, force_id)
    papers, contract = (
        next((each for each in dossier.papers if each.party.force_id == force.pk), None),
        dossier.contract,
    )
    if not (papers.mine if papers else force.pk in forces_played(request.member)):
        raise PermissionDenied(f"Only the players of {force} take its steps in a contract. A GM can pass them over.")
    # An open page follows the contract to its next step.
    over = request.method != "POST" and (contract.void or contract.stage != stage)
    return Step(request, contract, force, papers, over)


@campaign_view
def bid(request: CampaignRequest, contract_id: UUID, force_id: UUID) -> HttpResponse:
    step = _step(request, contract_id, force_id, Contract.Stage.BIDDING)
    if step.over:
        return redirect(step.contract.path)
    rules = step.contract.rules_in(request.campaign)
    return step.page(
        bidding.place_bid,
        partial(forms.BidForm, papers=step.papers),
        template="contracts/bid.html",
        costs=lambda: break_even(rules, step.contract, roster_of(rules, step.force)),
        bidder=step.force,
        brief=BRIEFS[Mission(step.contract.mission)],
        title="Bid again" if step.contract.rebidding else "Bid",
        intro="The lowest bid attacks, and is paid what it bid. The next lowest defends. "
        "Nobody sees yours until all are in.",
        submit="Seal the bid",
    )


@campaign_view
def pass_bid(request: CampaignRequest, contract_id: UUID, force_id: UUID) -> HttpResponse:
    step = _step(request, contract_id, force_id, Contract.Stage.BIDDING)
    title = "Keep your first bid?" if step.contract.rebidding else f"Pass on {step.contract}?"
    intro = "You can still change your mind, until the bids are opened."
    return step.page(bidding.place_bid, fixed={"amount": None}, title=title, intro=intro, submit="Yes", quiet=True)


@campaign_view
def force_list(request: CampaignRequest, contract_id: UUID, force_id: UUID) -> HttpResponse:
    step = _step(request, contract_id, force_id, Contract.Stage.LISTS)
    if step.over or not step.papers:
        return redirect(step.contract.path)
    roster = roster_of(request.campaign.rules, step.force)
    suggester = lists.suggester_for(roster, step.contract.tons, request.GET)
    return step.page(
        lists.lock_list,
        partial(forms.ListForm, campaign=request.campaign, roster=roster, papers=step.papers, suggester=suggester),
        suggester=suggester,
        template="contracts/list.html",
        party=step.papers.party,
        title="Choose your force",
        intro=f"Up to {step.contract.tons} tons. "
        "It stays sealed, and can be changed, until both sides have locked theirs.",
        submit="Lock the force",
    )


@campaign_view
def borrow(request: CampaignRequest, contract_id: UUID, force_id: UUID) -> HttpResponse:
    step = _step(request, contract_id, force_id, Contract.Stage.LISTS)
    intro = "If the other side agrees, designs from the catalogue make up your tonnage, unpaid."
    return step.page(lists.ask_to_borrow, title="Ask to borrow units", intro=intro, submit="Ask", quiet=True)


@campaign_view
def lend(request: CampaignRequest, contract_id: UUID, force_id: UUID) -> HttpResponse:
    step = _step(request, contract_id, force_id, Contract.Stage.LISTS)
    intro = (
        "They would make up their tonnage with Regular units from the catalogue, unpaid, which yield you no salvage."
    )
    return step.page(
        lists.answer_borrowing, forms.LendForm, title="May they borrow units?", intro=intro, submit="Answer", quiet=True
    )


@campaign_view
def support(request: CampaignRequest, contract_id: UUID, force_id: UUID) -> HttpResponse:
    step = _step(request, contract_id, force_id, Contract.Stage.CLAUSES)
    if step.over or not step.papers or not step.papers.party.budget:
        return redirect(step.contract.path)
    campaign, party = request.campaign, step.papers.party
    budget, picked = party.strength[-1].whole, request.GET.getlist("pick")[: lists.MOST_EXTRA_UNITS]
    return step.page(
        lists.choose_support,
        partial(
            forms.SupportForm, campaign=campaign, rules=step.contract.rules_in(campaign), party=party, picked=picked
        ),
        template="contracts/support.html",
        suggestions=lambda: [
            (bv, designs, [design.name for design in designs]) for bv, designs in suggest_support(campaign, budget)
        ],
        support_rules=SUPPORT_RULES,
        title="Choose your support",
        intro=f"Yours is the weaker force, so your employer lends you up to {budget:,} BV of units for this battle.",
        submit="Take this support",
    )


@campaign_view
def choose_clauses(request: CampaignRequest, contract_id: UUID, force_id: UUID) -> HttpResponse:
    step = _step(request, contract_id, force_id, Contract.Stage.CLAUSES)
    if step.over or not step.papers or not step.papers.party.side:
        return redirect(step.contract.path)
    return step.page(
        clauses.lock_clauses,
        partial(
            forms.ClausesForm,
            rules=step.contract.rules_in(request.campaign),
            contract=step.contract,
            papers=step.papers,
        ),
        template="contracts/clauses.html",
        title="Choose your clauses",
        intro="Spend your points on better pay, or on an edge in the battle. "
        "They stay sealed, and can be changed, until both sides have locked theirs.",
        submit="Lock the clauses",
    )


@campaign_view
def reveal(request: CampaignRequest, contract_id: UUID, force_id: UUID) -> HttpResponse:
    step = _step(request, contract_id, force_id, Contract.Stage.BATTLE)
    if step.over or not step.papers:
        return redirect(step.contract.path)
    intro = "Everyone sees them, with the proof that they were chosen before the battle. It cannot be taken back."
    return step.page(
        clauses.reveal_hexes,
        partial(forms.RevealForm, party=step.papers.party),
        title="Reveal secret hexes",
        intro=intro,
        submit="Reveal",
        quiet=True,
    )
