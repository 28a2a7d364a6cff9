"""The step at which someone says which column of their spreadsheet holds what."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from campaigns.formats.force_columns import COLUMNS, Layout, layout_of
from campaigns.formats.force_lists import ForceList
from campaigns.formats.force_sheets import grids_of, likeliest, read_sheets
from campaigns.formats.workbook import Grid


@dataclass(frozen=True)
class Column:
    place: int
    heading: str
    sample: str
    figure: str


@dataclass(frozen=True)
class Mapped:
    grids: list[Grid]
    sheet: int
    layout: Layout
    # These choices, for the next form to send again.
    kept: dict[str, str]

    options = [("", "Ignore it"), *((name, title) for name, (title, _) in COLUMNS.items())]

    @property
    def columns(self) -> list[Column]:
        layout = self.layout
        figures = {place: name for name, place in layout.places.items() if name in COLUMNS}
        return [
            Column(place, layout.heading(place), ", ".join(cells[:3])[:60], figures.get(place, ""))
            for place in range(layout.width)
            if (cells := layout.column(place))
        ]

    def read(self) -> ForceList:
        return read_sheets(self.layout, [grid for place, grid in enumerate(self.grids) if place != self.sheet])


def mapped(content: bytes, asked: Mapping[str, str]) -> Mapped:
    grids = grids_of(content)
    sheet = next((place for place in range(len(grids)) if asked.get("sheet") == str(place)), likeliest(grids))
    layout, kept = layout_of(grids[sheet]), {"sheet": str(sheet)} if "sheet" in asked else {}
    if "mapped" in asked:
        chosen = {asked.get(f"c{place}", ""): place for place in reversed(range(layout.width))}
        chosen = {name: place for name, place in chosen.items() if name in COLUMNS}
        details = {n: place for n, place in layout.places.items() if n not in COLUMNS and place not in chosen.values()}
        kept |= {"mapped": "1", **{f"c{place}": name for name, place in chosen.items()}}
        layout = replace(layout, places=chosen | details)
        if not layout.header and "headed" in asked and len(layout.rows) > 1:
            kept["headed"] = "1"
            layout = replace(layout, header=layout.rows[0][1], rows=layout.rows[1:])
    return Mapped(grids, sheet, layout, kept)
