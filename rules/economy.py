"""A campaign's economy: its currencies, what a force starts with, its prices and its words.

Reach it as `rules.economy` from a `Ruleset`. Ask it what you need to know, and never which one it is.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from rules.chaos import infantry, prices, repairs
from rules.chaos.money import Money
from rules.chaos.rating import force_points
from rules.fortune import settlement
from rules.names import count
from rules.ruleset import Ruleset
from rules.units import Quirk, Spec
from rules.working import Mark, Number, Worked, number

# Each row of the `company` table, with its crews' Gunnery and Piloting.
FIRST_CREWS = {"commanders": (4, 4), "regulars": (4, 5), "greens": (5, 6)}


@dataclass(frozen=True)
class Economy(ABC):
    rules: Ruleset

    # The rule set that it comes from, and what a campaign that uses it is called.
    book: ClassVar[str]
    title: ClassVar[str]
    # What a force may hold, what prices are in, and what the warchest and any debt are in; then their names.
    currencies: ClassVar[tuple[Money, ...]]
    price_currency: ClassVar[Money]
    warchest_currency: ClassVar[Money]
    money: ClassVar[str]
    owed_in: ClassVar[str]
    debt_name: ClassVar[str]
    allowed_in_debt: ClassVar[str]
    # Players build their first units with Construction Points. Otherwise they buy them.
    has_cp: ClassVar[bool]
    # Forces are rated in Force Points, and by size and technology.
    has_fp: ClassVar[bool]
    # Tracks can be played. Whether a campaign has them switched on is the campaign's to say.
    has_tracks: ClassVar[bool]
    # Contracts are the only income, and cannot be switched off.
    needs_contracts: ClassVar[bool]
    # Units and their repairs are priced from the design's C-bill cost.
    uses_design_cost: ClassVar[bool]

    @property
    def converts(self) -> bool:
        return len(self.currencies) > 1

    @property
    @abstractmethod
    def starting_purse(self) -> int:
        """In the warchest's currency."""

    @property
    def starting_crews(self) -> list[tuple[int, int]]:
        """The Gunnery and Piloting of each, the commander first."""
        return []

    @property
    @abstractmethod
    def starts_with(self) -> str:
        """Completes "A force starts with"."""

    @property
    def most_units(self) -> int | None:
        """The limit on a roster, if there is one."""
        return None

    @abstractmethod
    def charged(self, bill: Worked) -> Worked:
        """A bill that the rules give in SP, as this economy charges it."""

    def format_price(self, sp: Number) -> str:
        return f"{number(self.charged(Worked('', 'SP').plus('', sp)).value)} {self.money}"

    @abstractmethod
    def to_cbills(self, amount: Number) -> int:
        """From the currency that prices are in."""

    @abstractmethod
    def warchest_in_cbills(self, amount: int, rate: Fraction) -> int:
        """From the warchest's currency, for a force that gets `rate` SP for each WP."""

    @abstractmethod
    def unit_value(self, unit: Spec, cost: int | None) -> Worked:
        """Exact. `cost` is the design's, in C-bills, if it is known."""

    @abstractmethod
    def sale_price(self, unit: Spec, *, worth: Fraction, casualties: int, repair_bill: int) -> Worked: ...

    @abstractmethod
    def repair_cost(
        self, unit: Spec, cost: int | None, *, experimental_items: int = 0, quirk: Quirk | None = None
    ) -> Worked:
        """For the damage of a unit that is not a platoon or squad."""

    @abstractmethod
    def field_gun_cost(self, *, guns: int, cbills_each: int) -> Worked: ...

    def ratings(self, units: Iterable[Spec]) -> list[Worked]:
        """What these units are rated by, besides their BV."""
        return [force_points(self.rules, units)] if self.has_fp else []

    def standing_costs(self, roster_value: Number, gunneries: Iterable[int]) -> list[Worked]:
        """What a force pays with each contract for all that it keeps. `roster_value` is in C-bills."""
        return []

    @abstractmethod
    def shortfall(self, cbills: int, *, sp: int, rate: Fraction) -> tuple[int, int]:
        """For costs that a force's C-bills do not cover: the SP that are taken, and the debt that is left."""


class ChaosEconomy(Economy):
    book, title = "chaos", "Chaos Campaign"
    currencies = (Money.WP, Money.SP, Money.CBILLS)
    price_currency, warchest_currency = Money.SP, Money.WP
    money, owed_in = "SP", "WP"
    debt_name, allowed_in_debt = "Warchest Debt", "sell and convert"
    has_cp = has_fp = has_tracks = True
    needs_contracts = uses_design_cost = False

    @property
    def starting_purse(self) -> int:
        return int(self.rules["start.wp"])

    @property
    def starts_with(self) -> str:
        return self.rules.worded(
            "{start.wp} Warchest Points, and each of its players has {start.cp} Construction Points for units and crews"
        )

    def charged(self, bill: Worked) -> Worked:
        return bill

    def to_cbills(self, amount: Number) -> int:
        return int(amount * self.rules["money.cbills_per_sp"].value)

    def warchest_in_cbills(self, amount: int, rate: Fraction) -> int:
        return self.to_cbills(amount * rate)

    def unit_value(self, unit: Spec, cost: int | None) -> Worked:
        return prices.unit_value(self.rules, unit)

    def sale_price(self, unit: Spec, *, worth: Fraction, casualties: int, repair_bill: int) -> Worked:
        return prices.sale_price(self.rules, unit, worth=worth, casualties=casualties)

    def repair_cost(
        self, unit: Spec, cost: int | None, *, experimental_items: int = 0, quirk: Quirk | None = None
    ) -> Worked:
        return repairs.repair_cost(self.rules, unit, experimental_items=experimental_items, quirk=quirk).sp

    def field_gun_cost(self, *, guns: int, cbills_each: int) -> Worked:
        return infantry.field_gun_cost(self.rules, guns=guns, cbills_each=cbills_each)

    def shortfall(self, cbills: int, *, sp: int, rate: Fraction) -> tuple[int, int]:
        needed = math.ceil(cbills / self.rules["money.cbills_per_sp"].value)
        taken = min(needed, sp)
        return taken, math.ceil((needed - taken) / rate)


class FortuneEconomy(Economy):
    book, title = "fortune", "Mercenary league"
    currencies = (Money.CBILLS,)
    price_currency = warchest_currency = Money.CBILLS
    money = owed_in = "C-bills"
    debt_name, allowed_in_debt = "debt", "sell"
    has_cp = has_fp = has_tracks = False
    needs_contracts = uses_design_cost = True

    @property
    def starting_purse(self) -> int:
        return int(self.rules["company.cbills"])

    @property
    def starting_crews(self) -> list[tuple[int, int]]:
        return [skills for row, skills in FIRST_CREWS.items() for _ in range(int(self.rules[f"company.{row}"]))]

    @property
    def starts_with(self) -> str:
        return f"{self.rules['company.cbills']} C-bills and {count(len(self.starting_crews), 'crew')}"

    @property
    def most_units(self) -> int | None:
        most = self.rules["company.most_units"]
        return int(most) if most.mark == Mark.HOUSE else None

    def charged(self, bill: Worked) -> Worked:
        return in_cbills(self.rules, bill)

    def to_cbills(self, amount: Number) -> int:
        return int(amount)

    def warchest_in_cbills(self, amount: int, rate: Fraction) -> int:
        return amount

    def unit_value(self, unit: Spec, cost: int | None) -> Worked:
        if cost:
            return Worked("Price", "C-bills").plus("The design's cost", cost)
        unknown = "Its C-bill cost is unknown, so its Chaos Campaign price stands in"
        return self.charged(prices.purchase_price(self.rules, unit).note(unknown, Mark.OURS))

    def sale_price(self, unit: Spec, *, worth: Fraction, casualties: int, repair_bill: int) -> Worked:
        sale = Worked("Sale", "C-bills").plus("Worth when acquired", worth)
        if repair_bill:
            sale = sale.plus("Less its repair bill", -min(Fraction(repair_bill), worth), Mark.OURS)
        return sale.rounded_down()

    def repair_cost(
        self, unit: Spec, cost: int | None, *, experimental_items: int = 0, quirk: Quirk | None = None
    ) -> Worked:
        return settlement.repair_bill(self.rules, self.unit_value(unit, cost).value, unit.damage)

    def field_gun_cost(self, *, guns: int, cbills_each: int) -> Worked:
        return Worked("Field guns", "C-bills").plus(f"{count(guns, 'gun')} × {cbills_each:,}", guns * cbills_each)

    def standing_costs(self, roster_value: Number, gunneries: Iterable[int]) -> list[Worked]:
        return [settlement.upkeep_cost(self.rules, roster_value), settlement.salaries(self.rules, gunneries)]

    def shortfall(self, cbills: int, *, sp: int, rate: Fraction) -> tuple[int, int]:
        return 0, cbills


def in_cbills(rules: Ruleset, bill: Worked) -> Worked:
    if bill.unit != "SP":
        return bill
    rate = rules["money.cbills_per_sp"]
    label = f"In C-bills: {number(bill.value)} SP × {rate}"
    return replace(bill.plus(label, bill.value * (rate.value - 1), rate.mark) if bill.value else bill, unit="C-bills")


# The same, as functions of a ruleset, for other programs that use the rules.


def money(rules: Ruleset) -> str:
    return rules.economy.money


def charged(rules: Ruleset, bill: Worked) -> Worked:
    return rules.economy.charged(bill)


def said(rules: Ruleset, sp: Fraction | int) -> str:
    return rules.economy.format_price(sp)


def unit_value(rules: Ruleset, unit: Spec, cost: int | None) -> Worked:
    return rules.economy.unit_value(unit, cost)
