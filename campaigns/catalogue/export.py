from typing import Annotated, Any

from msgspec import Meta

from campaigns.catalogue.build_shapes import StoredBuild, is_design_build
from campaigns.catalogue.imported_tables import tables_of
from campaigns.catalogue.models import AssignmentTable, Design, Figures, Filing, Import, RenameList
from campaigns.catalogue.selectors import site_designs
from campaigns.catalogue.starter import install_starter_designs
from campaigns.catalogue.starter_builds import starter_builds
from campaigns.core.export import Copy, Exported, SiteRows
from campaigns.core.export.shapes import one_of
from rules.names import count, listed
from rules.units import Kind, Motive, Rating, RulesLevel, TechBase, WeightClass

# It is indexed, and PostgreSQL indexes nothing longer.
Key = Annotated[str, Meta(max_length=600)]
Weight = Annotated[int, Meta(ge=1)]
FIGURES = {
    **{"kind": Kind, "motive": one_of(Motive, blank=True), "tech_base": TechBase, "rules_level": RulesLevel},
    "build": StoredBuild,
}
PLACE = {
    "rating": one_of(Rating, blank=True),
    "kind": one_of(Kind, blank=True),
    "weight_class": one_of(WeightClass, blank=True),
}


def fill_build(row: Figures) -> None:
    """A starter design's unit from a file that is older than builds arrives with its own."""
    if not row.build and (build := starter_builds().get(row.name)) and build["tons"] == row.tons:
        row.build = build


def _import_undone(copy: Copy, row: Any) -> bool:
    return bool(row.batch_id) and copy.table(Import)[row.batch_id].retired


def _note_site_catalogue(copy: Copy) -> None:
    imported = {"design": site_designs().exclude(source="", from_file=False), "assignment table": tables_of(None)}
    if held := [count(many, noun) for noun, rows in imported.items() if (many := rows.count())]:
        copy.notes.append(
            f"The catalogue of the whole site, with {listed(held)}, stays behind. Units keep their figures. "
            "To buy or roll from it on another site, import those files there too."
        )


TABLES = [
    Exported(Import),
    Exported(
        Design,
        {**FIGURES, "build": dict[str, Any], "weight_class": PLACE["weight_class"], "key": Key},
        checks={"build": is_design_build},
        undone=_import_undone,
        set_back=_note_site_catalogue,
        site_rows=SiteRows("site_designs", "key", install_starter_designs),
    ),
    Exported(RenameList, {"pairs": list[tuple[str, str]]}, undone=_import_undone),
    Exported(
        AssignmentTable,
        {**PLACE, "key": Key, "entries": list[tuple[str, Weight]], "references": list[str]},
        undone=_import_undone,
    ),
    Exported(Filing, {**PLACE, "table_key": Key}),
]
