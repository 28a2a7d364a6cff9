"""Typing in a design or a figure that the catalogue lacks, and filing a table."""

from dataclasses import asdict, replace
from uuid import UUID

from django.urls import reverse

from campaigns.catalogue.designs import design_from
from campaigns.catalogue.figures import workings_of
from campaigns.catalogue.imported_tables import as_filed, filed_tables
from campaigns.catalogue.merging import IMPORTED
from campaigns.catalogue.models import Design, Filing, designs_subject
from campaigns.catalogue.names import squashed
from campaigns.catalogue.selectors import called, designs_in, every_version, known_to
from campaigns.catalogue.table_plans import filed_as
from campaigns.core.action import action
from campaigns.core.errors import Conflict
from campaigns.core.operation import Can, Operation
from campaigns.formats.filing import Place
from campaigns.formats.listed import Listed
from rules.names import listed
from rules.refusal import Refusal
from rules.units import WEIGHED


@action("design.typed_in")
def type_in_design(op: Operation, *, unit: Listed) -> None:
    design = design_from(unit)
    if not squashed(design.name):
        raise Refusal("Give it a name with a letter or a digit in it.", field="chassis")
    if design.year is not None and design.year > op.campaign.year:
        raise Refusal(f"The campaign's year is {op.campaign.year}. Enter that or an earlier one.", field="year")
    if namesake := called(designs_in(op.campaign), design.name).first():
        raise Refusal(f"The catalogue already has {namesake}. Use that, or give this one another model.", field="model")
    op.save(design)
    op.show(*workings_of(op.rules, design))
    op.record(f"Typed in the design {design}", page=design.path, id=str(design.pk))


def _figure(name: str, value: int) -> str:
    return f"a BV of {value:,}" if name == "bv" else f"a cost of {value:,} C-bills"


@action("design.figures")
def enter_figures(op: Operation, *, design_id: UUID, bv: int | None = None, cost: int | None = None) -> None:
    """Only what is unknown. The result is a new version of the design, which is this campaign's alone."""
    shown = every_version(op.campaign).filter(pk=design_id).first()
    old = shown and known_to(op.campaign).defer(None).filter(key=shown.key).first()
    if not shown or not old:
        raise Conflict("That design has changed meanwhile. Open it again from the catalogue.")
    typed = {name: value for name, value in (("bv", bv), ("cost", cost)) if value and getattr(shown, name) is None}
    for name, value in typed.items():
        if (known := getattr(old, name)) not in (None, value):
            raise Conflict(f"{old} was given {_figure(name, known)} meanwhile. Leave that field empty.")
    given = {name: value for name, value in typed.items() if getattr(old, name) is None}
    if not given:
        raise Refusal("Enter a figure that is still unknown.", field="cost" if old.bv else "bv")
    design = op.save(Design(key=old.key, **{name: getattr(old, name) for name in IMPORTED}), **given)
    op.used.add(old.pk)
    op.changed.add(designs_subject(op.campaign.pk))
    op.show(*workings_of(op.rules, design))
    op.note("Units that forces already have keep their own figures.")
    entered = (_figure(name, value) for name, value in given.items())
    op.record(f"Gave {design} {listed(entered)}", page=design.path)


@action("table.filed", needs=Can.GM)
def file_table(op: Operation, *, table_id: UUID, place: Place) -> None:
    """For this campaign alone, even if the table is the site's."""
    found = filed_tables(op.campaign).filter(pk=table_id).first()
    if found is None:
        raise Conflict("That table has been replaced or undone meanwhile.")
    table = as_filed(found)
    if place.kind and place.kind not in WEIGHED:
        place = replace(place, weight_class="")
    if place == table.place:
        raise Refusal("It is filed so already. Change one of these.", field="faction")
    op.save(next(iter(op.rows(Filing, table_key=table.key)), None) or Filing(table_key=table.key), **asdict(place))
    if table.batch_id:
        op.used.add(table.batch_id)
    op.note(f"It was under {filed_as(table.place)}.")
    op.record(f"Filed {table} under {filed_as(place)}", page=reverse("imported_table", args=[op.campaign.pk, table.pk]))
