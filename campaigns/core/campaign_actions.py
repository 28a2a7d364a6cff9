"""Founding a campaign, and its settings."""

from collections.abc import Callable, Collection
from typing import Any

from campaigns.core.action import action
from campaigns.core.errors import NothingAsked
from campaigns.core.features import provided
from campaigns.core.models import Member, Role
from campaigns.core.operation import Can, Operation
from campaigns.core.rule_sets import OPTIONAL
from campaigns.core.watchers import Watcher
from rules.labels import book_title
from rules.refusal import Refusal
from rules.ruleset import Ruleset

SETTINGS = {
    "name": "Name",
    "year": "Year",
    "tracks_on": "Forces play tracks. Without them, they live on contracts",
    "typed_dice": "Players may type in real dice",
    "own_tables": "Players may roll on tables in their own books",
    "auto_approve": "Availability rolls are approved automatically",
    "allow_unofficial": "Unofficial designs are allowed",
}
SWITCHES = {
    "bonus_needs_objective": "Option bonuses are paid only if an objective is met",
    "no_weight_modifier_at_construction": "Construction rolls take no weight modifier",
}


@action("campaign.found", needs=Can.ANYONE, final=True)
def found_campaign(op: Operation, *, furnish: Callable[[Operation], None] | None = None) -> None:
    """The call carries the unsaved campaign. `furnish` adds what it starts with."""
    op.save(op.campaign)
    user = op.call.actor
    op.admit(op.save(Member(user=user, name=user.get_username(), role=Role.GM)))
    if furnish:
        furnish(op)
    op.record(f"{op.member} founded {op.campaign}", page=op.campaign.path, id=str(op.campaign.pk))


def pay_percent(rules: Ruleset) -> int:
    return int(rules["contract.pay_scale"].value * 100)


def _in_words(value: Any) -> Any:
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else value


def require_rule_set(op: Operation, name: str) -> None:
    """For what starts a game. One that is under way can always be finished."""
    if name not in op.campaign.playing:
        raise Refusal(f"The rule set “{book_title(name)}” is switched off here. A GM can switch it on in Settings.")


def _switched(op: Operation, wanted: Collection[str]) -> list[str]:
    chosen = [name for name in OPTIONAL if name in wanted or name == op.rules.economy.book]
    for name in OPTIONAL:
        if (name in chosen) != (name in op.campaign.playing):
            op.note(f"{book_title(name)}: switched {'on' if name in chosen else 'off'}.")
    return chosen


@action("campaign.settings", needs=Can.GM)
def change_settings(op: Operation, /, **values: Any) -> None:
    """Takes any of SETTINGS and SWITCHES, `rule_sets` and `pay_percent`."""
    changes: dict[str, Any] = {}
    house_rules = dict(op.campaign.house_rules)
    for name, value in values.items():
        if name in SWITCHES and value != bool(op.rules[f"switch.{name}"]):
            house_rules.pop(f"switch.{name}", None)
            if value:
                house_rules[f"switch.{name}"] = "1"
            op.note(f"{SWITCHES[name]}: {_in_words(value)}.")
        elif name == "pay_percent" and value and value != pay_percent(op.rules):
            house_rules.pop("contract.pay_scale", None)
            if value != 100:
                house_rules["contract.pay_scale"] = f"{value}/100"
            op.note(f"Contract pay: {value}% (was {pay_percent(op.rules)}%).")
        elif name == "rule_sets":
            changes[name] = _switched(op, value)
        elif name in SETTINGS and value != getattr(op.campaign, name):
            changes[name] = value
            op.note(f"{SETTINGS[name]}: {_in_words(value)} (was {_in_words(getattr(op.campaign, name))}).")
    if not op.outcome.notes:
        raise NothingAsked()
    if "year" in changes:
        for watcher in provided(Watcher):
            watcher.year_changing(op)
    op.save(op.campaign, house_rules=house_rules, **changes)
    op.record(f"{op.member} changed the campaign's settings", page=op.campaign.path)
