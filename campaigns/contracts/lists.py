"""Sealed force lists, borrowed units, and the weaker side's support."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from campaigns.battles.models import Battle
from campaigns.battles.suggestion import Suggester, candidate
from campaigns.catalogue.models import Design, Figures
from campaigns.catalogue.selectors import require_allowed
from campaigns.contracts.models import Contract, Party
from campaigns.contracts.steps import envelope_of, name, own_side, record, roster_in, sides_of
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.models import Force
from campaigns.core.operation import Operation
from campaigns.core.rights import require_between_battles
from campaigns.roster.models import Crew, Unit
from campaigns.roster.selectors import Roster
from rules.advice import Limit, Measure, suggest_force
from rules.bv import piloting_column
from rules.fortune.clauses import clause_points
from rules.fortune.settlement import pay_share
from rules.fortune.support import Fielded, side_bv, support_budget
from rules.names import count, listed
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.units import SHIPS
from rules.working import Worked, number

Listed = dict[str, Any]
MOST_EXTRA_UNITS = 8


def bar_to_listing(unit: Figures) -> str:
    if unit.kind in SHIPS:
        return "is a ship"
    return "has no known BV" if unit.bv is None else ""


def entry_for(unit: Figures, gunnery: int, piloting: int | None, **more: Any) -> Listed:
    """A unit as a list keeps it."""
    column = piloting_column(unit.kind, unit.motive, piloting)
    figures = {
        "name": str(unit),
        "kind": unit.kind,
        "tons": str(unit.spec.tons),
        "bv": unit.bv,
        "troopers": unit.troopers,
    }
    return {**figures, "gunnery": gunnery, "piloting": column, "c3": False, "id": None, **more}


def fielded(entry: Listed) -> Fielded:
    return Fielded(entry["bv"], entry["gunnery"], entry["piloting"], entry["c3"], entry["name"])


def _strength(rules: Ruleset, entries: Iterable[Listed]) -> Worked:
    return side_bv(rules, [fielded(entry) for entry in entries], "Adjusted BV")


def tons_of(entries: Iterable[Listed], *, own: bool) -> Fraction:
    return sum((Fraction(entry["tons"]) for entry in entries if bool(entry["id"]) == own), Fraction(0))


def listable(roster: Roster) -> list[Unit]:
    return [unit for unit in roster.units if not (unit.bar_to_fielding or bar_to_listing(unit))]


def suggester_for(roster: Roster, tons: int, query: Mapping[str, str], most_units: int | None = None) -> Suggester:
    """Where its best force would have too many units, it chooses among the best `most_units` that fit."""
    units, limit = listable(roster), Limit(Measure.TONS, tons)
    suggester = Suggester(query, roster.rules, units, limit)
    if most_units is None or len(units) <= most_units or len(suggester.units) <= most_units:
        return suggester
    # At 1 FP each, a limit on FP counts them.
    counted = [replace(candidate(roster.rules, unit), fp=Fraction(1)) for unit in suggester.pool]
    best = suggest_force(counted, [limit, Limit(Measure.FP, most_units)])
    return Suggester(query, roster.rules, [suggester.pool[place] for place in best.places], limit)


def strongest_within(roster: Roster, tons: int, most_units: int | None = None) -> list[Unit]:
    return suggester_for(roster, tons, {}, most_units).units


def _entries(
    op: Operation, force: Force, units: Sequence[Unit], linked: Collection[Unit], borrowed: Sequence[Design]
) -> list[Listed]:
    crews: dict[Any, Crew] = {crew.pk: crew for crew in roster_in(op, force).people}
    entries = []
    for unit in dict.fromkeys(units):
        if bar := f"is not with {force}" if unit.force_id != force.pk else unit.bar_to_fielding or bar_to_listing(unit):
            raise Refusal(f"{unit} {bar}, and cannot go.", field="units")
        crew = crews[unit.crew_id]
        entries.append(entry_for(unit, crew.gunnery, crew.piloting, id=str(unit.pk), crew=crew.name, c3=unit in linked))
        if crew.commander:
            entries[-1]["commander"] = True
    if sum(entry["c3"] for entry in entries) == 1:
        raise Refusal("A C3 network needs two units that go, at least.", field="linked")
    for design in borrowed:
        require_allowed(op.campaign, design)
        if bar := bar_to_listing(design):
            raise Refusal(f"{design} {bar}, and cannot be borrowed.")
        entries.append(entry_for(design, 4, 5))
    return entries


def _reveal(op: Operation, contract: Contract) -> None:
    op.reveal(f"The forces for {contract} are revealed.", contract.path)
    rules, sides = contract.rules_in(op.campaign), sides_of(op, contract)
    totals = {party: _strength(rules, envelope_of(op, party).units) for party in sides}
    weaker, stronger = sorted(sides, key=lambda party: totals[party].whole)
    budget = support_budget(rules, totals[weaker].whole, totals[stronger].whole)
    for party in sides:
        op.save(
            party, bv=totals[party].to_json(), budget=budget.to_json() if party == weaker and budget.value else None
        )
        op.show(totals[party].titled(name(op, party)))
    op.show(budget)
    op.save(contract, stage=Contract.Stage.CLAUSES)
    support = f"{name(op, weaker)} gets {budget.whole:,} BV of support" if budget.value else "they are evenly matched"
    record(op, contract, f"Both forces are locked for {contract}, and {support}")


def seal_list(op: Operation, contract: Contract, party: Party, entries: list[Listed]) -> None:
    """The whole company is held, whichever units go, so that no refusal elsewhere can give the list away."""
    force = op.get(Force, party.force_id)
    if not party.list_locked:
        op.save(require_between_battles(force), in_battle=str(contract))
    op.save(envelope_of(op, party), units=entries)
    op.save(party, list_locked=True)
    if all(side.list_locked for side in sides_of(op, contract)):
        _reveal(op, contract)


def default_list(op: Operation, contract: Contract, force: Force) -> list[Listed]:
    most_units = contract.unit_limit(sides_of(op, contract))
    if not (units := strongest_within(roster_in(op, force), contract.tons, most_units)):
        raise Refusal(f"{force} has nothing that can go. Wait for its repairs, or void the contract.")
    return _entries(op, force, units, (), ())


@action("contract.list")
def lock_list(
    op: Operation,
    *,
    contract: Contract,
    force: Force,
    units: Sequence[Unit],
    linked: Sequence[Unit] = (),
    borrowed: Sequence[Design] = (),
) -> None:
    """It can be changed until the other side locks its own. `linked` are the units in a C3 network."""
    party, rules = own_side(op, contract, force, Contract.Stage.LISTS), contract.rules_in(op.campaign)
    if not units:
        raise Refusal("Tick the units that go: one of your own, at least.", field="units")
    if borrowed and party.borrowing != Party.Borrowing.ALLOWED:
        raise Refusal("Borrowing units needs the other side's consent. Ask for it on the contract's page.")
    if len(borrowed) > MOST_EXTRA_UNITS:
        raise Refusal(f"Borrow {MOST_EXTRA_UNITS} units at most.")
    entries = _entries(op, force, units, linked, borrowed)
    if (most := contract.unit_limit(sides_of(op, contract))) and len(entries) > most:
        raise Refusal(f"That is {len(entries)} units. A side fields {most} at most, unless both agree.", field="units")
    own, lent = tons_of(entries, own=True), tons_of(entries, own=False)
    if own + lent > contract.tons:
        raise Refusal(f"That is {number(own + lent)} tons, and the limit is {contract.tons}.", field="units")
    strength = _strength(rules, entries)
    op.outcome.headline = f"{number(own + lent)} of {contract.tons} t, {strength.whole:,} Adjusted BV"
    # A partner's ticks may have taken the place of those that the sender saw.
    op.outcome.quotes.append(op.outcome.headline)
    if op.previewing:
        op.show(strength)
        if (share := pay_share(rules, contract.tons, own, lent)) < 1:
            percent = int(share * 100)
            op.note(f"With {number(own)} tons of your own, you get {percent}% of the pay, bonuses and salvage.")
        op.note("Repairs, training and the market then wait until the contract is settled.")
        for battle in op.rows(Battle, force=force, status=Battle.Status.DEPLOYING):
            op.note(f"So does {battle}, which {force} has bought. You can fight that first.")
    record(op, contract, f"{force} locked its force for {contract}")
    seal_list(op, contract, party, entries)


@action("contract.borrow")
def ask_to_borrow(op: Operation, *, contract: Contract, force: Force) -> None:
    party = own_side(op, contract, force, Contract.Stage.LISTS, sealed=False)
    if party.borrowing in (Party.Borrowing.ASKED, Party.Borrowing.ALLOWED):
        raise Conflict("That has been asked already.")
    op.save(party, borrowing=Party.Borrowing.ASKED)
    record(op, contract, f"{force} asked to borrow units for {contract}")


@action("contract.borrow")
def answer_borrowing(op: Operation, *, contract: Contract, force: Force, allow: bool) -> None:
    """`force` is the side that answers."""
    party = own_side(op, contract, force, Contract.Stage.LISTS)
    asker = next(side for side in sides_of(op, contract) if side != party)
    if asker.borrowing != Party.Borrowing.ASKED:
        raise Conflict(f"{name(op, asker)} is not asking to borrow.")
    op.save(asker, borrowing=Party.Borrowing.ALLOWED if allow else Party.Borrowing.REFUSED)
    record(op, contract, f"{force} {'lets' if allow else 'does not let'} {name(op, asker)} borrow units for {contract}")


@action("contract.more_units")
def ask_for_more_units(op: Operation, *, contract: Contract, force: Force) -> None:
    party = own_side(op, contract, force, Contract.Stage.LISTS, sealed=False)
    if contract.unit_limit(sides_of(op, contract)) is None:
        raise Conflict(f"{contract} has no limit on units.")
    if party.more_units == Party.Borrowing.ASKED:
        raise Conflict("That has been asked already.")
    op.save(party, more_units=Party.Borrowing.ASKED)
    record(op, contract, f"{force} asked to lift the limit of {contract.most_units} units in {contract}")


@action("contract.more_units")
def answer_more_units(op: Operation, *, contract: Contract, force: Force, allow: bool) -> None:
    """`force` is the side that answers. Its consent lifts the limit for both."""
    party = own_side(op, contract, force, Contract.Stage.LISTS)
    asker = next(side for side in sides_of(op, contract) if side != party)
    if asker.more_units != Party.Borrowing.ASKED:
        raise Conflict(f"{name(op, asker)} is not asking to field more units.")
    for side in (asker, party):
        op.save(side, more_units=Party.Borrowing.ALLOWED if allow else Party.Borrowing.REFUSED)
    did = "agreed to lift" if allow else "would not lift"
    record(op, contract, f"{force} {did} the limit of {contract.most_units} units in {contract}")


@dataclass(frozen=True)
class SupportUnit:
    design: Design
    gunnery: int = 4
    piloting: int = 5


@action("contract.support")
def choose_support(
    op: Operation, *, contract: Contract, force: Force, units: Sequence[SupportUnit], traded: int = 0
) -> None:
    """`traded` is the clause points taken in place of support."""
    party, rules = own_side(op, contract, force, Contract.Stage.CLAUSES, sealed=False), contract.rules_in(op.campaign)
    if party.budget is None:
        raise Refusal(f"Only the weaker side gets support, and that is not {force}.")
    if party.clauses_locked:
        raise Conflict("Support is chosen before the clauses are locked.")
    if len(units) > MOST_EXTRA_UNITS:
        raise Refusal(f"Take {MOST_EXTRA_UNITS} support units at most.")
    clause_points(rules, traded=traded)
    left, entries = Worked.from_json(party.budget).titled("Budget left"), []
    for unit in units:
        require_allowed(op.campaign, unit.design)
        if bar := bar_to_listing(unit.design):
            raise Refusal(f"{unit.design} {bar}, and cannot be support.")
        entries.append(entry_for(unit.design, unit.gunnery, unit.piloting))
        left = left.plus(f"{unit.design} at {unit.gunnery}/{unit.piloting}", -fielded(entries[-1]).adjusted)
    if traded:
        each = rules["clause_points.bv_each"]
        left = left.plus(f"Traded for {count(traded, 'clause point')}", -traded * each.value, each.mark)
    if left.value < 0:
        with op.overridable():
            raise Refusal(
                f"That is {number(-left.value)} BV over the budget of {Worked.from_json(party.budget).whole:,}."
            )
    op.save(party, support=entries, traded=traded)
    op.show(left)
    op.outcome.headline = f"{number(left.value)} BV left"
    taken = [*(entry["name"] for entry in entries), *[count(traded, "clause point")] * bool(traded)]
    record(op, contract, f"{force} took {listed(taken) or 'nothing'} as support for {contract}")
