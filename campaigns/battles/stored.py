"""A stored report, read back: with its captures' designs, or as the values of its form."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from campaigns.battles.foes import foes_of, killer_field, loss_field, owner_field, taken_field
from campaigns.battles.models import Battle
from campaigns.battles.report import Capture, Report, sheet_field, times_field
from campaigns.battles.sheet_fields import sheet_text
from campaigns.catalogue.lookup import designs_called
from campaigns.core.models import Campaign
from rules.refusal import Refusal
from rules.units import Damage

Values = Iterator[tuple[str, object]]


def _rows(filed: Mapping[str, Any]) -> Values:
    named = Counter(victim["by"] for victim in filed.get("victims", ()))
    for unit, row in filed.get("rows", {}).items():
        # A count that only repeats the names is left out, so that taking a name away takes its kill too.
        apart = ("ammo", "sheet", *["kills"] * (row.get("kills") == named[unit]))
        plain = {name: value for name, value in row.items() if name not in apart and value != Damage.NONE}
        yield from ((f"{unit}-{name}", value) for name, value in plain.items())
        yield from ((f"{unit}-ammo_{level}", tons) for level, tons in row["ammo"].items())
        yield sheet_field(unit), sheet_text(row.get("sheet"))


def _enemy(filed: Mapping[str, Any]) -> Values:
    captures = filed.get("captures", ())
    for place, capture in enumerate(each for each in captures if "foe" not in each):
        name = f"capture-{place}"
        yield from {name: capture["design"], f"{name}-damage": capture["damage"]}.items()
        yield from {
            owner_field(name): capture.get("owner"),
            sheet_field(name): sheet_text(capture.get("sheet")),
        }.items()
    for name, capture in ((taken_field(each["foe"]), each) for each in captures if "foe" in each):
        yield from {name: capture["damage"], owner_field(name): capture.get("owner")}.items()
    yield from ((killer_field(victim["foe"]), victim["by"]) for victim in filed.get("victims", ()))
    for loss in filed.get("losses", ()):
        parts = [part for part in ("damage", "wounds", "casualties") if loss[part] != Damage.NONE]
        yield from ((loss_field(loss["foe"], part), loss[part]) for part in parts)
        yield loss_field(loss["foe"], "sheet"), sheet_text(loss["sheet"])


def values_of(filed: Mapping[str, Any]) -> dict[str, str]:
    """A stored report, as its form would hold it."""
    times = filed.get("times", {})
    counted = {*times, *filed.get("tallied", ())}
    values = {
        "holder": filed.get("holder"),
        "story": filed.get("story"),
        **{f"met-{place}": "on" for place in filed.get("met", ()) if str(place) not in counted},
        **{times_field(int(place)): str(each) for place, each in times.items()},
        **{name: "on" if value is True else str(value) for name, value in filed.get("extras", {}).items()},
        **dict(_rows(filed)),
        **dict(_enemy(filed)),
    }
    return {name: str(value) for name, value in values.items() if value}


def whole_report(campaign: Campaign, battle: Battle) -> Report:
    """As `Report.from_json`, with its captures."""
    report, stored = Report.from_json(battle.report), battle.report["captures"]
    if not stored:
        return report
    foes = {foe.id: foe.design for foe in foes_of(battle)}
    named, captures = designs_called(campaign, [each["design"] for each in stored]), []
    for each in stored:
        if not (design := foes.get(each.get("foe")) or named.get(each["design"])):
            raise Refusal(f"The captured {each['design']} is no longer in the catalogue.")
        captures.append(Capture(**{**each, "design": design}))
    return replace(report, captures=tuple(captures))
