"""Typing in a design that the catalogue lacks."""

from campaigns.catalogue.designs import design_from
from campaigns.catalogue.figures import workings_of
from campaigns.catalogue.names import squashed
from campaigns.catalogue.selectors import called, designs_in
from campaigns.core.action import action
from campaigns.core.operation import Operation
from campaigns.formats.listed import Listed
from rules.refusal import Refusal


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
