from typing import Any
from uuid import uuid4

from campaigns.core import models
from campaigns.core.call import digest
from campaigns.core.export.policy import Exported
from campaigns.core.export.shapes import HouseRules, Id, Name, Record, Small, Working, between, one_of, playable
from campaigns.core.insignia import COLORS, EMBLEMS
from campaigns.core.rule_sets import OPTIONAL
from rules.factions import FACTIONS
from rules.units import Formation

# No release has had this schema, so no imported entry can be undone.
NO_SNAPSHOTS = 0
_RuleSet: Any = one_of(OPTIONAL)


class _Acceptance(Record):
    owner: Id = ""


def _fill_entry(entry: models.Entry) -> None:
    entry.key, entry.schema = digest(uuid4().hex), NO_SNAPSHOTS


def _fill_touch(touch: models.Touch) -> None:
    touch.changed = True


TABLES = [
    Exported(
        models.Campaign,
        {
            "name": Name,
            "economy": one_of(["chaos", "fortune"]),
            "year": between(1, 9999),
            "rule_sets": list[_RuleSet],
            "house_rules": HouseRules,
        },
        checks={"house_rules": playable},
        withheld=("counter", "last_entry", "wake_at", "noticed_entry", "news", "versions", "archived_at"),
        via="pk",
    ),
    Exported(models.Member, {"name": Name}, withheld=("user",)),
    Exported(
        models.Force,
        {
            "name": Name,
            "faction": one_of(FACTIONS),
            "formation": Formation,
            "color": one_of(COLORS),
            "emblem": one_of(EMBLEMS),
        },
        requests={"force.accept": _Acceptance, "force.disband": Record},
        has_page=True,
    ),
    Exported(models.Seat),
    Exported(
        models.Approval, {"payload": dict[str, Any], "awaited": list[Id], "workings": list[Working], "notes": list[str]}
    ),
    Exported(
        models.Entry,
        {"notes": list[str], "grave_notes": list[str], "workings": list[Working]},
        withheld=("user", "key", "fingerprint", "page", "answer", "changes", "schema"),
        fill=_fill_entry,
    ),
    Exported(models.Touch, withheld=("changed",), fill=_fill_touch, via="entry__campaign"),
    Exported(models.Line),
    Exported(models.Roll, {"faces": list[Small]}, via="entry__campaign"),
    Exported(models.Invitation, carried=False),
    Exported(models.Webhook, carried=False),
    Exported(models.Letter, carried=False, account="member__user"),
    Exported(models.Notice, carried=False, via="member__campaign", account="member__user"),
    Exported(models.NoMail, carried=False, via="member__campaign", account="member__user"),
]
