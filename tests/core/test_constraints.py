"""The database itself refuses a bad write."""

from uuid import uuid4

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, models, transaction

from campaigns.battles.models import Battle, Deployment
from campaigns.catalogue.models import Design
from campaigns.core.models import Entry, Force, Line, Member, Seat
from campaigns.market.models import RollStock
from campaigns.market.searches import buy_rolls
from campaigns.roster.models import Unit
from campaigns.tracks.models import Purchase
from tests import play

MODELS = list(apps.get_app_config("campaigns").get_models())
CONSTRAINTS = {constraint.name: (model, constraint) for model in MODELS for constraint in model._meta.constraints}
# A package may refer only to itself and to those on earlier rows.
PACKAGES = [
    "core",
    "formats",
    "catalogue",
    "roster",
    "battles",
    "opposition",
    "market tracks contracts strategic squads reference",
    "hub",
]


def copy(model, **changes):
    row = model.objects.first()
    for name, value in {"id": uuid4(), **changes}.items():
        setattr(row, name, value)
    model.objects.bulk_create([row])
    return row


BAD_WRITES = {
    "one_membership": lambda: copy(Member),
    "wp_not_negative": lambda: Force.objects.update(wp=-1),
    "sp_not_negative": lambda: Force.objects.update(sp=-1),
    "cbills_not_negative": lambda: Force.objects.update(cbills=-1),
    "debt_not_negative": lambda: Force.objects.update(debt=-1),
    "one_seat": lambda: copy(Seat),
    "cp_not_negative": lambda: Seat.objects.update(cp=-1),
    "entry_numbers": lambda: copy(Entry, key="new"),
    "one_entry_for_a_key": lambda: copy(Entry, number=1000),
    "line_moves_something": lambda: Line.objects.update(amount=0),
    "line_leaves_no_overdraft": lambda: Line.objects.update(balance=-1),
    "only_cp_belong_to_a_seat": lambda: Line.objects.update(seat=Seat.objects.get()),
    "one_site_design": lambda: copy(Design),
    "a_crew_in_one_unit": lambda: copy(Unit),
    "a_unit_in_one_battle": lambda: copy(Deployment),
    "one_roll_stock": lambda: copy(RollStock),
    "one_track_at_a_time": lambda: copy(Purchase, battle=copy(Battle)),
}


def named_by_the_database(name):
    """SQLite names a unique constraint by its columns."""
    model, constraint = CONSTRAINTS[name]
    if connection.vendor == "postgresql" or not isinstance(constraint, models.UniqueConstraint):
        return name
    return ", ".join(f"{model._meta.db_table}.{model._meta.get_field(each).column}" for each in constraint.fields)


def test_every_named_constraint_has_a_bad_write():
    assert BAD_WRITES.keys() == CONSTRAINTS.keys()


@pytest.mark.parametrize("name", BAD_WRITES)
def test_the_database_refuses(game, force, name):
    buy_rolls(game.player.call(), force=force)
    play.engage(game, force)
    with pytest.raises(IntegrityError, match=named_by_the_database(name)), transaction.atomic():
        BAD_WRITES[name]()


def test_cp_cannot_be_without_a_seat(game, force):
    with pytest.raises(IntegrityError, match="only_cp_belong_to_a_seat"), transaction.atomic():
        Line.objects.update(currency="cp")


def references():
    return [field for model in MODELS for field in model._meta.get_fields() if field.is_relation and field.concrete]


def test_a_foreign_key_never_points_to_a_later_package():
    row_of = {name: place for place, row in enumerate(PACKAGES) for name in row.split()}

    def allowed(field):
        source, target = (model.__module__.split(".")[1] for model in (field.model, field.related_model))
        return source == target or row_of[target] < row_of[source]

    inner = [field for field in references() if field.related_model in MODELS]
    assert inner
    assert [str(field) for field in inner if not allowed(field)] == []


def test_nothing_cascades():
    assert {field.remote_field.on_delete for field in references()} == {models.PROTECT}
