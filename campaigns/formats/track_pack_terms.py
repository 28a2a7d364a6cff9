"""The terms of one track in a pack."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, fields
from typing import Any

from campaigns.formats.track_pack_values import CheckedValues, slug
from rules import factions
from rules.chaos import packs
from rules.chaos.extras import SIDES, ExtraUnit, weight_classes
from rules.chaos.objectives import COUNTED_KINDS, COUNTS, ROLES, TrackObjective, sparse
from rules.chaos.packs import LARGEST_PERCENT, LARGEST_SUM, LONGEST_LINE, LONGEST_NAME, MOST_ROWS, MOST_TURNS
from rules.chaos.roll_tables import ROLLABLE, table_from
from rules.chaos.scenario import ARRIVING, SALVAGE, TrackOption
from rules.chaos.special_rules import SharedRule
from rules.chaos.track_faults import faults_in
from rules.refusal import Refusal
from rules.units import Kind, Rating

_FACTIONS = {slug(name): key for key, title in factions.choices() for name in (title, key)}
_STEPS = len(packs.QUALITIES) - 1


def _keys(kind: Any, first: int) -> tuple[list[str], list[str]]:
    """The fields of a dataclass: the first ones, which format 1 has, and the later ones."""
    names = [each.name for each in fields(kind)]
    return names[:first], names[first:]


def _extra(row: CheckedValues) -> dict[str, Any]:
    design, kind = row.text("design", 160), row.one_of("kind", [*Kind], "mech")
    if not design and "kind" not in row.values:
        row.fault("kind", "is missing. An extra unit needs a `design` or a `kind`.")
    classes = weight_classes(kind)
    weight = row.one_of("weight_class", classes, "medium" if classes else "")
    side, count = row.one_of("side", SIDES, "opposing"), row.whole("count", 1, packs.MOST_EXTRAS, 1)
    turn, option = row.whole("turn", 0, MOST_TURNS, 0), row.text("option", LONGEST_NAME)
    return ExtraUnit(side, count, design, kind, weight, turn, option).stored()


def _objective(row: CheckedValues) -> dict[str, Any]:
    """A limit, or something to count, says by itself that the objective is counted."""
    name, reward = row.text("name", LONGEST_NAME, None), row.whole("reward", -LARGEST_SUM, LARGEST_SUM)
    if row.version == 1 and reward < 0:
        row.fault("reward", f"must be from 0 to {LARGEST_SUM:,}. A penalty needs `format = 2`.")
    most = row.whole("most", 1, packs.MOST_TIMES) if "most" in row.values else 0
    counts = row.one_of("counts", COUNTS)
    objective = TrackObjective(
        name,
        reward,
        row.text("text", LONGEST_LINE),
        counted=row.flag("counted", bool(most or counts)),
        most=most,
        counts=counts,
        kind=row.one_of("kind", [*COUNTED_KINDS]),
        crippled=row.flag("crippled"),
        group=row.text("group", LONGEST_NAME),
        side=row.one_of("side", ROLES),
        exclusive=row.flag("exclusive"),
    )
    return sparse(objective)


def _option(row: CheckedValues) -> dict[str, Any]:
    option = TrackOption(
        row.text("name", LONGEST_NAME, None),
        row.whole("bonus", -LARGEST_SUM, LARGEST_SUM),
        row.text("text", LONGEST_LINE),
        group=row.text("group", LONGEST_NAME),
        opposing_change=row.whole("opposing_change", -LARGEST_PERCENT, LARGEST_PERCENT, 0),
        quality_change=row.whole("quality_change", -_STEPS, _STEPS, 0),
        share_change=row.whole("share_change", -99, 99, 0),
        turn_limit=row.whole("turn_limit", 0, MOST_TURNS, 0),
    )
    return sparse(option)


def _arrival(row: CheckedValues) -> dict[str, Any]:
    turn, side = row.whole("turn", 1, MOST_TURNS), row.one_of("side", ARRIVING, "opposing")
    return {"turn": turn, "side": side, "text": row.text("text", LONGEST_LINE, None)}


def _bands(track: CheckedValues) -> Iterator[dict[str, Any]]:
    """A term that is a table in place of one value is rolled."""
    for term in ROLLABLE:
        if track.version > 1 and isinstance(track.values.get(term), dict):
            try:
                yield from map(asdict, table_from(term, track.values.pop(term).items()).bands)
            except Refusal as refusal:
                track.fault(term, f"is no table to roll on. {refusal.message}")


def _shared_rules(track: CheckedValues, known: Mapping[str, SharedRule]) -> list[dict[str, str]]:
    names = track.names("shared_rules", packs.MOST_RULES_USED, '["Forced withdrawal"]')
    titles = {key: rule.name for key, rule in known.items()}
    found = (track.named("shared_rules", name, titles, "is neither a [[rule]] nor a special case") for name in names)
    return [known[name.casefold()]._asdict() for name in dict.fromkeys(found) if name]


def terms_in(track: CheckedValues, rules: Mapping[str, SharedRule]) -> dict[str, Any]:
    faults_before = len(track.faults)
    rolled = [*_bands(track)]
    rows = {
        "objectives": [*track.rows("objectives", MOST_ROWS, *_keys(TrackObjective, 3), needed=True)],
        "options": [*track.rows("options", MOST_ROWS, *_keys(TrackOption, 3))],
        "extra_units": [*track.rows("extra_units", MOST_ROWS, *_keys(ExtraUnit, 5))],
    }
    needed = track.text("salvage_objective", LONGEST_NAME)
    terms: dict[str, Any] = {
        "name": track.text("name", LONGEST_NAME, None),
        "cost": track.whole("cost", 0, LARGEST_SUM),
        "place": track.text("place", packs.LONGEST_PLACE),
        "share_percent": track.whole("share_percent", 1, 100, 100),
        "opposing_percent": track.whole("opposing_percent", 0, LARGEST_PERCENT, 100),
        "allied_percent": track.whole("allied_percent", 0, LARGEST_PERCENT, 0),
        "opposing_quality": track.one_of("opposing_quality", packs.QUALITIES, "regular"),
        "allied_quality": track.one_of("allied_quality", packs.QUALITIES),
        "opposing_rating": track.one_of("opposing_rating", [*Rating]),
        **{key: track.one_of(key, _FACTIONS) for key in ("realm", "opposing_faction", "allied_faction")},
        **{key: track.text(key, packs.LONGEST_PROSE, prose=True) for key in ("briefing", "setup", "special_rules")},
        "role": track.one_of("role", ROLES),
        "turn_limit": track.whole("turn_limit", 0, MOST_TURNS, 0),
        "mapsheets": track.whole("mapsheets", 0, packs.MOST_MAPSHEETS, 0),
        "terrain": track.text("terrain", packs.LONGEST_TERRAIN),
        **{key: track.text(key, LONGEST_NAME) for key in ("home_edge", "enemy_edge")},
        "salvage": track.one_of("salvage", [*SALVAGE], "objective" if needed else "holder"),
        "salvage_objective": needed,
        "objectives": [_objective(row) for row in rows["objectives"]],
        "options": [_option(row) for row in rows["options"]],
        "extra_units": [_extra(row) for row in rows["extra_units"]],
        "arrivals": [_arrival(row) for row in track.rows("arrivals", MOST_ROWS, ("turn", "side", "text"))],
        "rolled": rolled,
        "shared_rules": _shared_rules(track, rules),
    }
    # A value that stands in for a faulty one could only seem to disagree with the rest.
    for fault in faults_in(terms) if len(track.faults) == faults_before else ():
        (rows[fault.rows][fault.place] if fault.rows else track).fault(fault.key, f"does not fit. {fault.sentence}")
    return packs.trimmed(terms)
