"""Changing a campaign's house rules."""

from collections.abc import Mapping

from campaigns.core.action import action
from campaigns.core.call import digest
from campaigns.core.errors import NothingAsked
from campaigns.core.operation import Can, Operation
from rules import house
from rules.labels import full_label
from rules.names import count
from rules.ruleset import default_ruleset


@action("campaign.rules", needs=Can.GM)
def set_house_rules(op: Operation, *, figures: Mapping[str, str], instead: bool = False, reason: str = "") -> None:
    """`figures` are laid over the present house rules, or with `instead` over the defaults."""
    before = op.rules
    house_rules = house.checked(figures if instead else {**op.campaign.house_rules, **figures})
    after = default_ruleset().with_house_rules(house_rules)
    changed = [key for key in after.figures if after[key].value != before[key].value]
    if not changed:
        raise NothingAsked()
    lines = [f"{full_label(after, key)}: {after[key]}, was {before[key]}" for key in changed]
    op.outcome.notes += [f"{line}." for line in lines]
    op.note("It counts from now on. Units keep their worth, and bought tracks and signed contracts their terms.")
    op.outcome.quotes.append(digest("|".join(lines)))
    op.outcome.reason, op.outcome.headline = reason, f"{count(len(changed), 'change')}"
    op.save(op.campaign, house_rules=house_rules)
    what = f"a house rule. {lines[0]}" if len(lines) == 1 else count(len(lines), "house rule")
    table = changed[0].rpartition(".")[0]
    op.record(f"{op.member} changed {what}", page=f"{op.campaign.url('rules')}?book={after.books[table]}#{table}")
