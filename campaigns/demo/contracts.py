"""The demo's contracts."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from accounts.models import User
from campaigns.battles.actions import agree_to_report, file_report
from campaigns.battles.report import Holder, Report, UnitReport
from campaigns.contracts.bidding import place_bid
from campaigns.contracts.breach import ENDING, LEFT_EARLY
from campaigns.contracts.clauses import lock_clauses
from campaigns.contracts.lists import SupportUnit, choose_support, lock_list, strongest_within
from campaigns.contracts.making import make_contract
from campaigns.contracts.models import Contract
from campaigns.contracts.suggestions import suggest_support
from campaigns.core.call import Call
from campaigns.core.models import Force
from campaigns.roster.models import Unit
from campaigns.roster.selectors import roster_of


@dataclass
class DemoContracts:
    by: Callable[[User], Call]
    gm: User
    players: dict[Force, list[User]]
    random: random.Random
    harm: Callable[[Unit], UnitReport]

    def _as(self, force: Force) -> Call:
        return self.by(self.players[force][0])

    def _make(self, *forces: Force) -> Contract:
        return Contract.objects.get(pk=make_contract(self.by(self.gm), size="medium", forces=forces).answer["id"])

    def post(self, bidder: Force | None = None) -> None:
        """One on the open board, with the bidder's sealed bid."""
        contract = self._make()
        if bidder is None:
            return
        place_bid(
            self._as(bidder),
            contract=contract,
            force=bidder,
            amount=contract.max_bid * self.random.randint(50, 90) // 100,
        )

    def fight(self, attacker: Force, defender: Force, *, flees: bool = False) -> None:
        """The attacker wins. A defender that `flees` leaves unharmed, and so breaks its contract."""
        contract, campaign = self._make(attacker, defender), self.by(self.gm).campaign
        for force, percent in ((attacker, self.random.randint(55, 70)), (defender, self.random.randint(71, 90))):
            place_bid(self._as(force), contract=contract, force=force, amount=contract.max_bid * percent // 100)
        for force in (attacker, defender):
            units = strongest_within(roster_of(campaign.rules, force), contract.tons)
            lock_list(self._as(force), contract=contract, force=force, units=units)
        for party in contract.parties.filter(budget__isnull=False):
            designs = next((designs for _, designs in suggest_support(campaign, party.strength[-1].whole)), [])
            choose_support(
                self._as(party.force), contract=contract, force=party.force, units=[SupportUnit(d) for d in designs]
            )
        lock_clauses(
            self._as(attacker), contract=contract, force=attacker, spent={"salvage_rights": 2, "paid_transport": 1}
        )
        mines = {"minefields": "0507 0608 0709 0810 B0304 B0405"}
        lock_clauses(
            self._as(defender),
            contract=contract,
            force=defender,
            spent={"minefields": 1, "loss_compensation": 2},
            hexes=mines,
        )
        contract.refresh_from_db()
        assert contract.battle
        fought = [] if flees else contract.battle.deployments.select_related("unit__crew")
        rows = {str(each.unit_id): self.harm(each.unit) for each in fought}
        extras = {ENDING: LEFT_EARLY if flees else 0} if contract.turns else {}
        file_report(self._as(attacker), battle=contract.battle, report=Report(Holder.US, (0,), rows, extras=extras))
        agree_to_report(self._as(defender), battle=contract.battle)
