"""Two companies and a contract between them, taken to any stage through the real actions."""

from dataclasses import dataclass

from campaigns.battles.actions import agree_to_report, file_report
from campaigns.battles.report import Report
from campaigns.catalogue.starter import install_starter_designs
from campaigns.contracts.bidding import place_bid
from campaigns.contracts.clauses import lock_clauses
from campaigns.contracts.lists import answer_borrowing, ask_to_borrow, choose_support, lock_list
from campaigns.contracts.making import make_contract
from campaigns.contracts.models import Contract, Party
from campaigns.contracts.prompts import step_path
from campaigns.core.approvals import approve
from campaigns.core.force_actions import found_force, set_purse
from campaigns.core.models import Force
from campaigns.roster.construction.acceptance import submit_force
from campaigns.roster.corrections import add_unit
from campaigns.roster.models import Unit
from tests import play
from tests.cast import Cast, Person

SABOTAGE, OPEN_ENGAGEMENT = (4, 4), (3, 4)
MINES = {"spent": {"minefields": 1}, "hexes": {"minefields": "0507 0608"}}
STAGES = ("bidding", "lists", "clauses", "battle")


@dataclass
class Company:
    person: Person
    force: Force

    @property
    def now(self):
        return play.fresh(self.force)

    def unit(self, name):
        return Unit.objects.select_related("crew").filter(force=self.force, name__startswith=name).first()


def company(cast, person, name, units=play.LANCE):
    """The whole lance is 235 tons, 4,777 BV and 19,887,789 C-bills. It starts with 1,000,000 C-bills or 1,000 WP."""
    entry = found_force(person.call(), name=name, faction="mercenary", formation="lance", carried_over=True)
    force = Force.objects.get(pk=entry.answer["id"])
    for each in units:
        add_unit(person.call(), force=force, design=play.design(cast, each), crewed=True)
    wp, cbills = (0, 1_000_000) if cast.campaign.fortune else (1000, 0)
    set_purse(person.call(), force=force, wp=wp, cbills=cbills, debt=0)
    submit_force(person.call(), force=force)
    if play.fresh(force).building:
        approve(cast.gm.call(), approval=play.waiting(force))
    return Company(person, play.fresh(force))


def two_companies(economy):
    install_starter_designs()
    cast = Cast(economy=economy)
    return cast, company(cast, cast.player, "Wolves"), company(cast, cast.rival, "Hawks")


class Deal:
    """By default a Sabotage of 250 tons: bids up to 7,500,000, and 3,750,000 and 50% salvage for the defender."""

    def __init__(self, cast, *companies, mission=SABOTAGE, board=False, by=None, **terms):
        self.cast, self.companies = cast, companies
        terms = {"size": "medium", "tons": 250, "forces": [] if board else [c.force for c in companies], **terms}
        self.made = make_contract((by or cast.gm).call(3, 3, 3, 3, 3, *mission), **terms)
        self.pk = self.made.answer["id"]

    @classmethod
    def of(cls, cast, contract, *companies):
        """For a contract that was rolled elsewhere."""
        deal = cls.__new__(cls)
        deal.cast, deal.companies, deal.pk = cast, companies, contract.pk
        return deal

    @property
    def contract(self):
        return Contract.objects.get(pk=self.pk)

    @property
    def roles(self):
        """The names of the attacker and the defender."""
        return [str(party) for party in self.contract.parties.exclude(side="").order_by("side")]

    def party(self, who):
        return Party.objects.get(contract=self.pk, force=who.force)

    def path(self, route, who):
        return step_path(route, self.contract, who.force.pk)

    def act(self, action, who, *faces, **arguments):
        return action(who.person.call(*faces), contract=self.contract, force=who.force, **arguments)

    def bid(self, who, amount, *faces):
        return self.act(place_bid, who, *faces, amount=amount)

    def field(self, who, *names, linked=(), borrowed=()):
        units = [who.unit(name) for name in names] or list(Unit.objects.filter(force=who.force))
        designs = [play.design(self.cast, name) for name in borrowed]
        return self.act(lock_list, who, units=units, linked=[who.unit(name) for name in linked], borrowed=designs)

    def lend(self, to, by):
        self.act(ask_to_borrow, to)
        self.act(answer_borrowing, by, allow=True)

    def sign(self, who, spent=None, **more):
        if self.party(who).owes_support:
            self.act(choose_support, who, units=[])
        return self.act(lock_clauses, who, spent=spent or {}, **more)

    def reach(self, stage, bid=5_000_000):
        """The first company attacks. Gives the last entry."""
        (attacker, defender), entry = self.companies[:2], None
        steps = {
            "bidding": lambda: (self.bid(attacker, bid), self.bid(defender, bid + 1)),
            "lists": lambda: (self.field(attacker), self.field(defender)),
            "clauses": lambda: (self.sign(attacker), self.sign(defender, **MINES)),
        }
        while (now := self.contract.stage) != stage:
            entry = steps[now]()[-1]
        return entry

    def file(self, who, holder="us", met=(0,), rows=None, **more):
        rows = {str(unit.pk): row for unit, row in (rows or {}).items()}
        return file_report(who.person.call(), battle=self.contract.battle, report=Report(holder, met, rows, **more))

    def settle(self, *arguments, **report):
        self.reach("battle")
        self.file(self.companies[0], *arguments, **report)
        return agree_to_report(self.companies[1].person.call(), battle=self.contract.battle)

    def statement(self, who):
        """Its lines that are not zero."""
        return {line.title.partition(",")[0]: line.value for line in self.party(who).worked if line.value}
