"""The two moves that buy 'Mechs: the muster, and the end of a turn."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from django import forms
from django.db.models import Q

from campaigns.catalogue.fields import DesignField
from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import designs_in
from campaigns.core.fields import RowsField, WholeField
from campaigns.roster.models import Unit
from campaigns.strategic import actions, making
from campaigns.strategic.models import TypedCosts
from campaigns.strategic.move_forms import MoveForm
from campaigns.strategic.pricing import Quote, quotes
from rules.names import count
from rules.strategic import accounts, ending
from rules.strategic.costs import Profile
from rules.strategic.state import MOST_PIECES
from rules.units import Kind, weight_class

MOST_LISTED = 400
SPARE_ROWS, MOST_ROWS = 2, 40


@dataclass(frozen=True)
class DesignRow:
    design: Design
    profile: Profile
    price: int
    field: forms.BoundField


def suggested(prices: Mapping[str, int], budget: int, seed: str) -> Counter[str]:
    """A mixed force that leaves too little over for another unit."""
    luck, force = random.Random(seed), Counter[str]()
    while force.total() < MOST_PIECES and (within := [name for name, price in prices.items() if price <= budget]):
        force[name := luck.choice(within)] += 1
        budget -= prices[name]
    return force


class ShopForm(MoveForm):
    """It lists the starter 'Mechs and those typed in. Any other design is asked for by name."""

    template = "strategic/shop.html"
    design_rows: list[DesignRow] = []
    others: list[tuple[forms.BoundField, forms.BoundField]] = []

    def quotes(self, designs: Any) -> dict[str, Quote]:
        settings = self.game.settings
        return quotes(self.campaign, self.rules, designs, case=settings.case, gauss=settings.gauss)

    @cached_property
    def listed_designs(self) -> list[tuple[Design, Profile]]:
        typed = TypedCosts.objects.filter(campaign=self.campaign).values("design")
        known = designs_in(self.campaign).filter(Q(starter=True) | Q(name__in=typed), kind=Kind.MECH)
        designs = list(known.defer(None).order_by("tons", "name")[:MOST_LISTED])
        found = self.quotes(designs)
        return [(design, found[design.name].profile) for design in designs if not found[design.name].problem]

    def price(self, profile: Profile) -> int:
        return profile.production

    def add_designs(self, start: Mapping[str, int], funds: int) -> None:
        self.design_rows, self.others = [], []
        for design, profile in self.listed_designs:
            if (price := self.price(profile)) <= funds:
                self._count(name := f"buy-{design.pk}", design.name, start.get(design.name))
                self.design_rows.append(DesignRow(design, profile, price, self[name]))
        rest = [
            (name, many) for name, many in start.items() if all(each.design.name != name for each in self.design_rows)
        ]
        filled = max(
            (place + 1 for place in range(MOST_ROWS) if self.data.get(f"buy-other-{place}")), default=len(rest)
        )
        for place in range(min(filled + SPARE_ROWS, MOST_ROWS)):
            design_name, many = rest[place] if place < len(rest) else ("", None)
            field = DesignField(label="Another design", required=False, initial=design_name)
            field.bind(self.campaign, kind=Kind.MECH)
            self.fields[name := f"buy-other-{place}"] = field
            self._count(f"{name}-many", "How many", many)
            self.others.append((self[name], self[f"{name}-many"]))

    def by_weight(self) -> list[tuple[str, list[DesignRow], bool]]:
        """Each weight class, its rows, and whether anything is typed in them."""
        classes = groupby(self.design_rows, key=lambda row: str(weight_class(Kind.MECH, row.profile.tons)))
        listed = [(weight, list(rows)) for weight, rows in classes]
        return [(weight, rows, any(row.field.value() for row in rows)) for weight, rows in listed]

    def _count(self, name: str, label: str, initial: int | None) -> None:
        self.fields[name] = WholeField(label=label, max_value=MOST_PIECES, required=False, initial=initial)

    def designs(self) -> list[Design]:
        data = self.cleaned_data
        counted = [(each.design, data[each.field.name] or 0) for each in self.design_rows]
        counted += [(data[name.name], 1 if data[n.name] is None else data[n.name]) for name, n in self.others]
        return [design for design, many in counted if design for _ in range(many)][: MOST_PIECES + 1]


class MusterForm(ShopForm):
    action, title, submit = making.muster, "Muster", "Seal the list"

    def build(self) -> str:
        budget, sealed = self.game.settings.budget, self.game.lists.get(self.side, ())
        self.raised = self.side in self.seen.row.raised
        if not self.raised:
            self._offer_roster({each.source for each in sealed}, budget)
            return f"Bring up to {budget:,} production points of your 'Mechs. Their damage and losses will be real."
        start = Counter(each.design for each in sealed)
        if seed := self.query.get("suggest", "")[:20]:
            start = suggested(
                {design.name: profile.production for design, profile in self.listed_designs}, budget, seed
            )
        self.add_designs(start, budget)
        return f"Buy up to {budget:,} production points of 'Mechs. Points that you do not spend are lost."

    def _offer_roster(self, sealed: set[str], room: int) -> None:
        units = Unit.objects.filter(force=self.seen.row.force_ids[self.side], status=Unit.Status.ACTIVE, kind=Kind.MECH)
        found, ticked = self.quotes(units), []
        self.barred = {unit: bar for unit in units if (bar := self._bar(unit, found[unit.name]))}
        costs = {unit: found[unit.name].profile.production for unit in units if unit not in self.barred}
        for unit, cost in costs.items():
            if str(unit.pk) in sealed or (not sealed and cost <= room):
                ticked.append(str(unit.pk))
                room -= cost
        self.fields["units"] = RowsField(label="'Mechs", required=False, initial=ticked)
        self.fields["units"].widget.attrs["layout"] = "rows"
        self.offer("units", costs, label=lambda unit: f"{unit}: {costs[unit]}")

    @staticmethod
    def _bar(unit: Unit, quote: Quote) -> str:
        return making.bar_to_mustering(unit) or (quote.problem and f"has no costs yet: {quote.problem}")

    def arguments(self) -> dict[str, Any]:
        return {"designs": self.designs()} if self.raised else {"units": self.cleaned_data["units"]}


class RefitForm(ShopForm):
    action, title, submit = actions.end_turn, "End the turn", "Pay and end the turn"

    def price(self, profile: Profile) -> int:
        return accounts.price_of(self.rules, self.game, profile)

    def build(self) -> str:
        funds = ending.to_spend(self.game, self.side)
        for piece in [] if self.game.fast else ending.repairable(self.game, self.side):
            self.add_row(piece, [("no", "Leave"), ("yes", "Repair")], "no", f"{piece.profile.repair} points to repair")
        self.add_designs({}, funds)
        if self.game.fast:
            return f"This turn's {count(funds, 'objective point')} buy units now, or lapse. Reserves are repaired free."
        won = count(accounts.winnings(self.game, self.side), "objective point")
        have = f"With your orders paid and {won} won, you have {count(funds, 'point')} to spend or to keep."
        return have + " Units that stayed inactive can be repaired." * bool(self.offered)

    def arguments(self) -> dict[str, Any]:
        return {"repairs": self.keys("yes"), "designs": self.designs()}
