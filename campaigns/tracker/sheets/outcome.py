"""What a unit's sheet adds to its card, and so to the report."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from campaigns.tracker.sheets.trail import SheetInPlay
from rules.markers.crippling import Finding
from rules.ruleset import Ruleset
from rules.sheets import verdict
from rules.sheets.verdict import Summary


@dataclass(frozen=True, eq=False)
class Outcome:
    """`counts` are what this battle has added to the card's tallies."""

    summary: Summary
    findings: list[Finding]
    counts: dict[str, int]


_known: WeakKeyDictionary[SheetInPlay, tuple[Ruleset, Outcome]] = WeakKeyDictionary()


def outcome_of(rules: Ruleset, held: SheetInPlay) -> Outcome:
    known = _known.get(held)
    if known is None or known[0] is not rules:
        known = _known[held] = rules, _judged(rules, held)
    return known[1]


def _judged(rules: Ruleset, held: SheetInPlay) -> Outcome:
    summary = verdict.summary(rules, held.layout, held.sheet, held.start.marks)
    casualties, suits = verdict.losses(held.layout, held.start.marks)
    counts = {
        "wounds": summary.wounds - held.start.wounds,
        "casualties": summary.casualties - casualties,
        "suits": summary.damaged_suits - suits,
    }
    added = {what: count for what, count in counts.items() if count > 0}
    return Outcome(summary, verdict.findings(rules, held.layout, held.sheet), added)
