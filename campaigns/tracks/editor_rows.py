"""The editor's lists: the fields of a row, and how a row is stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django import forms

from campaigns.core.fields import LineField, WholeField
from rules.chaos import packs
from rules.chaos.extras import SIDES, ExtraUnit, weight_classes
from rules.chaos.objectives import COUNTED_KINDS, TrackObjective, sparse
from rules.chaos.packs import LARGEST_PERCENT, LARGEST_SUM, LONGEST_LINE, MOST_TURNS
from rules.chaos.scenario import TrackOption
from rules.names import choices, upper_first
from rules.units import Kind, describe

Row = dict[str, Any]
# How an objective is counted: its label, and then its `counts` and `crippled`.
COUNTINGS = {
    "": ("Once", "", False),
    "by_players": ("Each time, as the players count", "", False),
    "kills": ("For each enemy destroyed", "kills", False),
    "kills_or_crippled": ("For each enemy crippled or destroyed", "kills", True),
    "losses": ("For each own unit destroyed", "losses", False),
    "losses_or_crippled": ("For each own unit crippled or destroyed", "losses", True),
}
_TALLIES = [key for key, (_, counts, _) in COUNTINGS.items() if counts]


def _as_it_is(row: Row) -> Row:
    return row


@dataclass(frozen=True)
class RowList:
    """`fields` makes those of the row with that number. A row is in use once it has a value in a field that is not
    `preset`, and must then have the `needed` ones. `shown_when` is as in a form, among the row's own fields."""

    noun: str
    fields: Callable[[int], dict[str, forms.Field]]
    needed: tuple[str, ...] = ()
    preset: tuple[str, ...] = ()
    shown_when: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    stored: Callable[[Row], Row] = _as_it_is
    shown: Callable[[Row], Row] = _as_it_is


def select(label: str, offered: Any, *, half: bool = True, **more: Any) -> forms.ChoiceField:
    widget = forms.Select(attrs={"class": "half"} if half else {})
    return forms.ChoiceField(label=label, choices=offered, widget=widget, **{"required": False, **more})


def line(label: str, longest: int = packs.LONGEST_NAME, *, half: bool = False, **more: Any) -> LineField:
    widget = forms.TextInput(attrs={"class": "half"} if half else more.pop("attrs", {}))
    return LineField(label=label, max_length=longest, required=False, widget=widget, **more)


def whole(label: str, least: int, most: int, **more: Any) -> WholeField:
    return WholeField(label=label, min_value=least, max_value=most, required=False, **more)


def _given(row: Row) -> Row:
    return {name: value for name, value in row.items() if value is not None}


def _objective_fields(number: int) -> dict[str, forms.Field]:
    kinds = [("", "Any"), *((key, upper_first(words)) for key, (_, words) in COUNTED_KINDS.items())]
    return {
        "name": line(f"Objective {number}", half=True),
        "reward": whole("Reward, in WP", -LARGEST_SUM, LARGEST_SUM),
        "text": line(f"What objective {number} asks", LONGEST_LINE),
        "counted": select("It pays", [(key, label) for key, (label, _, _) in COUNTINGS.items()], half=False),
        "most": whole("Times at most", 1, packs.MOST_TIMES),
        "kind": select("Units that count", kinds),
        "group": line("Group", half=True),
        "side": select("Whose it is", [("", "Either side's"), ("attacker", "Attacker's"), ("defender", "Defender's")]),
        "exclusive": forms.BooleanField(label="Between two forces, only one can meet it", required=False),
    }


def _stored_objective(row: Row) -> Row:
    _, counts, crippled = COUNTINGS[row["counted"]]
    counting: Row = {"counted": bool(row["counted"]), "counts": counts, "crippled": crippled}
    return sparse(TrackObjective(**_given(row) | counting))


def _shown_objective(row: Row) -> Row:
    counts = row.get("counts", "") + "_or_crippled" * row.get("crippled", False)
    return row | {"counted": (counts or "by_players") if row.get("counted") else ""}


def _option_fields(number: int) -> dict[str, forms.Field]:
    return {
        "name": line(f"Option {number}", half=True),
        "bonus": whole("Bonus, in WP", -LARGEST_SUM, LARGEST_SUM),
        "text": line(f"What option {number} asks", LONGEST_LINE),
        "opposing_change": whole("Enemy's size, ±%", -LARGEST_PERCENT, LARGEST_PERCENT),
        "quality_change": whole("Their quality, ± steps", 1 - len(packs.QUALITIES), len(packs.QUALITIES) - 1),
        "share_change": whole("Force's share, ±%", -99, 99),
        "turn_limit": whole("New turn limit", 1, MOST_TURNS),
        "group": line("Group"),
    }


def _sorts_of_unit() -> list[tuple[str, str]]:
    sorts = ((kind, weight) for kind in Kind for weight in weight_classes(kind) or [""])
    named = ((f"{kind}:{weight}", describe(kind, weight)) for kind, weight in sorts)
    return [("", "Choose…"), *((value, upper_first(name)) for value, name in named)]


def _extra_fields(number: int) -> dict[str, forms.Field]:
    return {
        "sort": select("Kind", _sorts_of_unit()),
        "count": whole("How many", 1, packs.MOST_EXTRAS),
        "design": line("Or a design", 160, half=True),
        "side": select("Side", choices(SIDES)),
        "turn": whole("Arrives in turn", 1, MOST_TURNS),
        "option": line("Only with the option", half=True),
    }


def _stored_extra(row: Row) -> Row:
    side, (kind, weight) = row["side"] or SIDES[0], row["sort"].split(":")
    return ExtraUnit(side, row["count"] or 1, row["design"], kind, weight, row["turn"] or 0, row["option"]).stored()


def _shown_extra(row: Row) -> Row:
    extra = ExtraUnit(**row)
    return row | {"sort": f"{extra.kind}:{extra.weight_class}"}


def _arrival_fields(number: int) -> dict[str, forms.Field]:
    return {
        "text": line("Who arrives, and where", LONGEST_LINE),
        "turn": whole("In turn", 1, MOST_TURNS),
        "side": select("Side", [("opposing", "Opposing"), ("player", "The force"), ("allied", "Allied")]),
    }


def _route_fields(number: int) -> dict[str, forms.Field]:
    results = [
        ("", "Choose…"),
        ("held", "The force holds the field"),
        ("not_held", "The force does not hold the field"),
        ("met", "An objective is met"),
        ("missed", "An objective is not met"),
    ]
    return {
        "track": line("Next track", attrs={"list": "track-names"}),
        "when": select("Only if", results, half=False),
        "objective": line("The name of that objective or group"),
    }


ROW_LISTS = {
    "objectives": RowList(
        "Objective",
        _objective_fields,
        needed=("name", "reward"),
        shown_when={"most": ("counted", "by_players", *_TALLIES), "kind": ("counted", *_TALLIES)},
        stored=_stored_objective,
        shown=_shown_objective,
    ),
    "options": RowList(
        "Option", _option_fields, ("name", "bonus"), stored=lambda row: sparse(TrackOption(**_given(row)))
    ),
    "extra_units": RowList("Extra unit", _extra_fields, preset=("side",), stored=_stored_extra, shown=_shown_extra),
    "arrivals": RowList(
        "Arrival",
        _arrival_fields,
        needed=("text", "turn"),
        preset=("side",),
        stored=lambda row: row | {"side": row["side"] or "opposing"},
    ),
    "next_when": RowList(
        "Branch", _route_fields, needed=("track", "when"), shown_when={"objective": ("when", "met", "missed")}
    ),
}
