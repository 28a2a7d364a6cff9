"""The steps that one company takes in a contract."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import QueryDict

from campaigns.contracts import bidding, clauses, forms, lists
from campaigns.contracts.costs import break_even
from campaigns.contracts.models import Contract, Standing
from campaigns.contracts.selectors import SeenContract, SeenParty
from campaigns.contracts.suggestions import suggestions_by_trade
from campaigns.contracts.views import TAG, find_contract
from campaigns.core.action import Action
from campaigns.core.commands import Command, NotOpen, Visit, command
from campaigns.core.forms import ActionForm
from campaigns.core.models import Force
from campaigns.core.pages import commanded_force
from campaigns.core.seals import forces_played
from campaigns.core.tasks import FormFactory, Task
from campaigns.core.versions import kept
from campaigns.roster.selectors import roster_of
from rules.fortune.briefs import BRIEFS, SUPPORT_RULES
from rules.fortune.clauses import clause_points
from rules.fortune.contracts import Mission
from rules.names import count
from rules.working import Worked

Stage = Contract.Stage


@dataclass(frozen=True)
class Step:
    """`own` is None for a company that has yet to join the contract."""

    visit: Visit
    seen: SeenContract
    force: Force
    own: SeenParty | None

    @property
    def contract(self) -> Contract:
        return self.seen.contract

    def require_stage(self, stage: Stage) -> None:
        """An open page follows the contract to its next step. A form that is sent gets the action's refusal."""
        if not self.visit.posted and (self.contract.void or self.contract.stage != stage):
            raise NotOpen(self.contract.path)

    def own_side(self, stage: Stage) -> SeenParty:
        self.require_stage(stage)
        if not (self.own and self.own.party.side):
            raise NotOpen(self.contract.path)
        return self.own

    def task(
        self, action: Action, form: FormFactory = ActionForm, fixed: dict[str, Any] | None = None, **context: Any
    ) -> Task:
        fixed = {"contract": self.contract, "force": self.force, **(fixed or {})}
        return Task(action, form, fixed, back=self.contract, contract=self.contract, section="contracts", **context)


def _step(route: str, name: str, summary: str, *form: type[ActionForm]) -> Callable[[Callable[[Step], Task]], Command]:
    """A command that only the company's own players may use."""

    def declare(task_for: Callable[[Step], Task]) -> Command:
        @command(f"contracts/<uuid:contract_id>/<uuid:force_id>/{route}/", name, summary, TAG, *form)
        def look_up(visit: Visit, contract_id: UUID, force_id: UUID) -> Task:
            seen, force = find_contract(visit, contract_id), commanded_force(visit, force_id)
            if force.pk not in forces_played(visit.member):
                raise PermissionDenied(
                    f"Only the players of {force} take its steps in a contract. A GM can pass them over."
                )
            own = next((each for each in seen.parties if each.party.force_id == force.pk), None)
            return task_for(Step(visit, seen, force, own))

        return look_up

    return declare


def _costs(step: Step) -> list[Worked]:
    """Choosing the strongest units that fit takes a while in a large company."""
    campaign, contract, force = step.visit.campaign, step.contract, step.force
    rules, name = contract.rules_in(campaign), f"contracts.costs.{contract.pk}.{force.pk}"
    return kept(campaign, name, (force, Contract), lambda: break_even(rules, contract, roster_of(rules, force)))


@_step("bid", "bid", "Seal a bid, with a preview", forms.BidForm)
def bid(step: Step) -> Task:
    step.require_stage(Stage.BIDDING)
    return step.task(
        bidding.place_bid,
        partial(forms.BidForm, own=step.own),
        edits=True,
        template="contracts/bid.html",
        costs=partial(_costs, step),
        bidder=step.force,
        may_pass=step.own and step.own.party.open,
        least_rebid=step.seen.least_rebid,
        brief=BRIEFS[Mission(step.contract.mission)],
        title="Bid again" if step.contract.rebidding else "Bid",
        intro="The lowest bid attacks, and is paid what it bid. The next lowest defends. "
        "Nobody sees yours until all are in.",
        submit="Seal the bid",
    )


@_step("pass", "pass_bid", "Pass on a contract")
def pass_bid(step: Step) -> Task:
    title = "Keep your first bid?" if step.contract.rebidding else f"Pass on {step.contract}?"
    intro = "You can still change your mind, until the bids are opened."
    if step.own and step.own.party.answered and (amount := step.own.amount) is not None:
        intro = f"This takes back the bid of {amount:,} C-bills. {intro}"
    return step.task(bidding.place_bid, fixed={"amount": None}, title=title, intro=intro, submit="Yes", quiet=True)


@_step("list", "list", "Lock a force list", forms.ListForm)
def force_list(step: Step) -> Task:
    own, campaign, tons = step.own_side(Stage.LISTS), step.visit.campaign, step.contract.tons
    roster, most_units = roster_of(campaign.rules, step.force), step.seen.unit_limit
    suggester = lists.suggester_for(roster, tons, step.visit.query, most_units)
    unasked = lists.suggester_for(roster, tons, {}, most_units) if step.visit.query else suggester
    form = partial(forms.ListForm, campaign=campaign, roster=roster, own=own)
    return step.task(
        lists.lock_list,
        partial(form, suggester=suggester),
        edits=True,
        stored=partial(form, suggester=unasked),
        suggester=suggester,
        template="contracts/list.html",
        party=own.party,
        most_units=most_units,
        title="Choose your force",
        intro=f"Up to {tons} tons{f' and {most_units} units' if most_units else ''}. "
        "It stays sealed, and can be changed, until both sides have locked theirs.",
        submit="Lock the force",
    )


@_step("borrow", "borrow", "Ask to borrow units")
def borrow(step: Step) -> Task:
    intro = "If the other side agrees, designs from the catalogue make up your tonnage, unpaid."
    return step.task(lists.ask_to_borrow, title="Ask to borrow units", intro=intro, submit="Ask", quiet=True)


@_step("lend", "lend", "Answer a request to borrow", forms.LendForm)
def lend(step: Step) -> Task:
    intro = (
        "They would make up their tonnage with Regular units from the catalogue, unpaid, which yield you no salvage."
    )
    return step.task(
        lists.answer_borrowing, forms.LendForm, title="May they borrow units?", intro=intro, submit="Answer", quiet=True
    )


@_step("more-units", "more_units", "Ask to field more units")
def more_units(step: Step) -> Task:
    intro = "If the other side agrees, each side may field any number of units within the tonnage."
    return step.task(lists.ask_for_more_units, title="Ask to field more units", intro=intro, submit="Ask", quiet=True)


@_step("allow-more-units", "allow_more_units", "Answer a request to field more units", forms.LendForm)
def allow_more_units(step: Step) -> Task:
    title = "May they field more units?"
    intro = "If you agree, each side may field any number of units within the tonnage."
    return step.task(lists.answer_more_units, forms.LendForm, title=title, intro=intro, submit="Answer", quiet=True)


@_step("support", "support", "Choose support", forms.SupportForm)
def support(step: Step) -> Task:
    party, campaign = step.own_side(Stage.CLAUSES).party, step.visit.campaign
    if not party.budget:
        raise NotOpen(step.contract.path)
    budget, rules = party.strength[-1].whole, step.contract.rules_in(campaign)
    form = partial(forms.SupportForm, campaign=campaign, rules=rules, party=party)
    return step.task(
        lists.choose_support,
        partial(form, query=step.visit.query),
        edits=True,
        stored=partial(form, query=QueryDict()),
        template="contracts/support.html",
        suggestions=lambda: suggestions_by_trade(campaign, rules, budget),
        support_rules=SUPPORT_RULES,
        title="Choose your support",
        intro=f"Yours is the weaker force, so your employer lends you up to {budget:,} Adjusted BV of units.",
        submit="Take this support",
    )


@_step("clauses", "clauses", "Lock clauses", forms.ClausesForm)
def choose_clauses(step: Step) -> Task:
    own, rules = step.own_side(Stage.CLAUSES), step.contract.rules_in(step.visit.campaign)
    standing = Standing.objects.filter(force=step.force, faction=step.contract.employer_of(own.party.side)).first()
    points = clause_points(rules, faction_points=standing.points if standing else 0, traded=own.party.traded)
    return step.task(
        clauses.lock_clauses,
        partial(forms.ClausesForm, rules=rules, contract=step.contract, own=own),
        edits=True,
        template="contracts/clauses.html",
        title="Choose your clauses",
        intro=f"You have {count(points.whole, 'point')} to spend on better pay, or on an edge in the battle. "
        "They stay sealed, and can be changed, until both sides have locked theirs.",
        submit="Lock the clauses",
    )


@_step("reveal", "reveal", "Reveal secret hexes", forms.RevealForm)
def reveal(step: Step) -> Task:
    return step.task(
        clauses.reveal_hexes,
        partial(forms.RevealForm, party=step.own_side(Stage.BATTLE).party),
        title="Reveal secret hexes",
        intro="Everyone sees them, with the proof that they were chosen before the battle. It cannot be taken back.",
        submit="Reveal",
        quiet=True,
    )
