"""Plans the designs of an import."""

import json
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from campaigns.catalogue.designs import values_of
from campaigns.catalogue.merging import DESIGN_FILES, IMPORTED, NO_BUILD, Record, merged
from campaigns.catalogue.models import RenameList
from campaigns.catalogue.names import names_in
from campaigns.catalogue.plans import Change, Plan, Verdict
from campaigns.catalogue.renaming import apply_renames
from campaigns.catalogue.selectors import known_to
from campaigns.core.models import Campaign
from campaigns.formats.design_files import Unworked
from campaigns.formats.listed import Listed, UnitList
from campaigns.formats.parcel import Parcel, Progress
from rules.names import count, listed, name_of, upper_first
from rules.units import describe
from rules.working import number

DESIGN, RENAME = "design", "change of name"
_SHOWN = {
    **{"name": "name", "bv": "BV", "cost": "cost", "tons": "tons", "troopers": "troopers", "year": "year"},
    **{"rules_level": "rules level", "tech_base": "tech base", "walk": "walk", "jump": "jump", "omni": "Omni"},
    **{"unofficial": "unofficial", "motive": "motive type"},
}


def _text_of(build: Any) -> str:
    return json.dumps(build, sort_keys=True) if build else NO_BUILD


def _known(campaign: Campaign | None) -> dict[str, Record]:
    columns = [name for name in IMPORTED if name != "build"]
    rows = known_to(campaign).order_by("key").values("key", *columns, text=Cast("build", TextField()))
    known = {}
    for row in rows.iterator():
        text = row.pop("text")
        known[row["key"]] = {**row, "build": text if text == NO_BUILD else _text_of(json.loads(text))}
    return known


def _known_renames(campaign: Campaign | None) -> list[tuple[str, str]]:
    whose = Q(campaign=None) | Q(campaign=campaign, batch__retired=False) if campaign else Q(campaign=None)
    lists = RenameList.objects.filter(whose).order_by("created_at").values_list("pairs", flat=True)
    return [(old, new) for pairs in lists for old, new in pairs]


def _record(unit: Listed, source: str) -> Record:
    marks = {"source": source, "base_guessed": unit.base_guessed, "from_file": source in DESIGN_FILES}
    values = values_of(unit)
    return {**values, **marks, "starter": False, "build": _text_of(values["build"])}


def _arrivals(file: str, unit_list: UnitList, plan: Plan) -> Iterator[tuple[int, Record]]:
    """Of two rows for one design, an official one wins, and then the first."""
    lines: dict[str, int] = {}
    for unit in sorted(unit_list.units, key=lambda unit: unit.unofficial):
        record = _record(unit, unit_list.format)
        if (first := lines.get(record["key"])) is None:
            lines[record["key"]] = unit.line
            yield unit.line, record
        else:
            plan.changes.append(
                Change(Verdict.SKIPPED, DESIGN, unit.name, f"Line {first} has it too.", file, unit.line)
            )


def plan_designs(campaign: Campaign | None, parcel: Parcel, plan: Plan, progress: Progress) -> dict[str, Record]:
    """Adds to the plan, and gives the catalogue as it would then be."""
    known = _known(campaign)
    records, origins = dict(known), dict[str, tuple[str, int]]()
    done, total = 0, sum(len(unit_list.units) for _, unit_list in parcel.lists)
    for file, unit_list in parcel.lists:
        for line, record in _arrivals(file, unit_list, plan):
            key = record["key"]
            records[key] = merged(records[key], record) if key in records else record
            origins.setdefault(key, (file, line))
            progress(done := done + 1, total)
    if not parcel.lists and not parcel.renames:
        return records
    names = {key: record["name"] for key, record in records.items()}
    unworked = {file: warning for file, warning in parcel.warnings if isinstance(warning, Unworked)}
    gone = apply_renames(records, _renames(campaign, parcel, plan))
    for key in dict.fromkeys([*origins, *known]):
        old, new, origin = known.get(key), records.get(key), origins.get(key, ("", 0))
        if new is None:
            verdict, why = Verdict.CHANGED if old else Verdict.UNCHANGED, f"It is now {records[gone[key]]['name']}."
            plan.designs += [{**old, "renamed": True}] if old else []
        elif new == old:
            verdict, why = Verdict.UNCHANGED, ""
        else:
            verdict, why = (Verdict.CHANGED, _differences(old, new)) if old else (Verdict.ADDED, _sketch(new))
            plan.designs.append(new)
        if new and not (new["bv"] and new["cost"]) and origin[0] in unworked:
            why = f"{why} {unworked[origin[0]]}".strip()
        if key in origins or verdict != Verdict.UNCHANGED:
            plan.changes.append(Change(verdict, DESIGN, names[key], why, *origin))
    if unpriced := sum(1 for key in origins if key in records and not (records[key]["bv"] and records[key]["cost"])):
        plan.advice.append(
            f"The BV or cost of {count(unpriced, 'design')} is unknown, and could not be worked out. Import a unit "
            "list as well, before or after, or enter them on each design's page."
        )
    return records


def _renames(campaign: Campaign | None, parcel: Parcel, plan: Plan) -> list[tuple[str, str]]:
    known = dict(_known_renames(campaign))
    for old, new in dict(parcel.renames).items():
        verdict = Verdict.UNCHANGED if known.get(old) == new else Verdict.CHANGED if old in known else Verdict.ADDED
        plan.changes.append(Change(verdict, RENAME, old, f"Now {new}."))
        plan.renames += [] if verdict == Verdict.UNCHANGED else [(old, new)]
    return [*known.items(), *plan.renames]


def _shown(name: str, value: Any) -> str:
    if value is None:
        return "unknown"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value if name == "name" else name_of(value)
    return str(value) if name == "year" else f"{value:,}" if isinstance(value, int) else number(Fraction(value))


def _sketch(record: Record) -> str:
    sort = describe(record["kind"], record["weight_class"])
    worked = ", worked out" if record["bv_worked"] else ""
    return f"{upper_first(sort)}, BV {_shown('bv', record['bv'])}, cost {_shown('cost', record['cost'])}{worked}."


def _differences(old: Record, new: Record) -> str:
    changed = (name for name in _SHOWN if old[name] != new[name])
    parts = [f"{_SHOWN[name]} from {_shown(name, old[name])} to {_shown(name, new[name])}" for name in changed]
    if old["build"] != new["build"]:
        parts.append("engine, armor and equipment")
    if names_in(old["search"])[1] != names_in(new["search"])[1]:
        parts.append("the other names that it answers to")
    return f"Its {listed(parts)}." if parts else "The same figures, now from this file."
