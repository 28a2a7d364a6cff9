"""The editor's page: what a simple track needs on one phone screen, and the rest in folds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from django.forms import BoundField
from django.template.loader import render_to_string

from campaigns.tracks.editor import PLACEMENT, TrackForm, columns
from campaigns.tracks.editor_rows import ROW_LISTS
from rules.chaos.packs import MOST_ROWS
from rules.chaos.roll_tables import ROLLABLE

MAIN_OBJECTIVES = 2


@dataclass(frozen=True)
class Fold:
    """Each field comes with the condition under which it shows. One that `starts_open` does so inside a closed one.
    One with `html` is drawn already."""

    title: str
    fields: Sequence[tuple[BoundField, str]] = ()
    folds: Sequence["Fold"] = ()
    hint: str = ""
    starts_open: bool = False
    html: str = ""

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field, _ in self.fields) or any(fold.has_errors for fold in self.folds)


@cache
def _blank_row(group: str, place: int, *, starts_open: bool = False) -> Fold:
    """Blank rows hold most of the form's fields, and are the same on every track."""
    row = Layout(TrackForm(None, [])).row(group, place, starts_open=starts_open)
    return Fold(row.title, html=render_to_string("tracks/_fold.html", {"fold": row}))


class Layout:
    def __init__(self, form: TrackForm) -> None:
        self.form = form
        self.main_objectives = max(max(form.used("objectives"), default=0) + 1, MAIN_OBJECTIVES)

    def main_rows(self) -> list[list[BoundField]]:
        """The track's name and cost, and each objective's name and reward."""
        names = ([f"objectives-{place}-name", f"objectives-{place}-reward"] for place in range(self.main_objectives))
        return [[self.form[name] for name in row] for row in (["name", "cost"], *names)]

    def _fields(self, *names: str) -> list[tuple[BoundField, str]]:
        form = self.form
        return [(form[name], "|".join(form.shown_when.get(name, ()))) for name in names if name not in form.unused]

    def row(self, group: str, place: int, *, starts_open: bool = False) -> Fold:
        names = [f"{group}-{place}-{name}" for name in columns(group)]
        called = self.form[names[0]].value() if columns(group)[0] in ("name", "track") else ""
        on_top = group == "objectives" and place < self.main_objectives
        title = f"{ROW_LISTS[group].noun} {place + 1}{f': {called}' if called else ''}"
        return Fold(title, self._fields(*names[2 * on_top :]), starts_open=starts_open)

    def _list(self, group: str) -> list[Fold]:
        """The rows in use and one more, and then the spare ones."""
        used = self.form.used(group)
        faulty = (int(name.split("-")[1]) for name in self.form.errors if name.startswith(f"{group}-"))
        least = self.main_objectives if group == "objectives" else 0
        own = max([least, *(place + 1 for place in (*used, *faulty))])
        rows = [self.row(group, at, starts_open=not (at or used)) for at in range(own)]
        blank = [_blank_row(group, place, starts_open=not place) for place in range(own, MOST_ROWS)]
        return rows + blank[:1] + ([Fold("More rows", folds=blank[1:])] if blank[1:] else [])

    def folds(self) -> list[Fold]:
        fields = self._fields
        rolled = Fold(
            "Roll a size or a quality",
            fields(*(f"rolled_{term}" for term in ROLLABLE)),
            hint="A table takes the place of the figure above. It is rolled when a force takes the track.",
        )
        sides = ("role", "share_percent", "opposing_percent", "opposing_faction", "opposing_quality", "opposing_rating")
        field = ("turn_limit", "mapsheets", "terrain", "home_edge", "enemy_edge", "salvage", "salvage_objective")
        branches = Fold("Next tracks that depend on the result", folds=self._list("next_when"))
        return [
            Fold(
                "More on objectives",
                folds=self._list("objectives"),
                hint="A negative reward is a penalty. Give full and partial success one group, and only the best pays.",
            ),
            Fold(
                "Briefing and rules",
                fields("briefing", "place", "realm", "special_rules", "shared_rules"),
                [Fold("Write a shared rule", fields("new_rule", "new_rule_text"))],
            ),
            Fold("Sides and sizes", fields(*sides, "allied_percent", "allied_faction", "allied_quality"), [rolled]),
            Fold("The battlefield", fields(*field, "setup")),
            Fold(
                "Options",
                folds=self._list("options"),
                hint="A bonus, or a negative charge, counts win or lose. Options of one group exclude each other.",
            ),
            Fold(
                "Reinforcements",
                folds=[*self._list("extra_units"), *self._list("arrivals")],
                hint="Extra units come on top of a side's size. An arrival is a part of a side that enters late.",
            ),
            Fold("Before and after", fields(*PLACEMENT[1:]), [branches] if self.form.tracks else []),
        ]
