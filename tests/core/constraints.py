"""For each named constraint, a write to the `world` that breaks it. Any `tests/*/constraints.py` adds its own."""

from uuid import uuid4

from campaigns.battles.models import Battle, Deployment
from campaigns.catalogue.models import Design
from campaigns.contracts.models import Party, Standing
from campaigns.core.models import Entry, Force, Line, Member, Seat
from campaigns.market.models import RollStock
from campaigns.roster.models import Unit
from campaigns.tracks.models import Purchase


def copy(rows, **changes):
    """Insert the first of a model's or a queryset's rows again."""
    row = getattr(rows, "objects", rows).first()
    for name, value in {"id": uuid4(), **changes}.items():
        setattr(row, name, value)
    type(row).objects.bulk_create([row])
    return row


BAD_WRITES = {
    "one_membership": lambda: copy(Member),
    "wp_not_negative": lambda: Force.objects.update(wp=-1),
    "sp_not_negative": lambda: Force.objects.update(sp=-1),
    "cbills_not_negative": lambda: Force.objects.update(cbills=-1),
    "points_not_negative": lambda: Force.objects.update(points=-1),
    "debt_not_negative": lambda: Force.objects.update(debt=-1),
    "one_seat": lambda: copy(Seat),
    "cp_not_negative": lambda: Seat.objects.update(cp=-1),
    "entry_numbers": lambda: copy(Entry, key="new"),
    "one_entry_for_a_key": lambda: copy(Entry, number=10**6),
    "line_moves_something": lambda: Line.objects.update(amount=0),
    "line_leaves_no_overdraft": lambda: Line.objects.update(balance=-1),
    "only_cp_belong_to_a_seat": lambda: Line.objects.update(seat=Seat.objects.first()),
    "one_site_design": lambda: copy(Design.objects.filter(campaign=None)),
    "a_crew_in_one_unit": lambda: copy(Unit.objects.exclude(crew=None)),
    "a_unit_in_one_battle": lambda: copy(Deployment.objects.filter(open=True)),
    "one_roll_stock": lambda: copy(RollStock),
    "one_track_at_a_time": lambda: copy(Purchase.objects.filter(open=True), battle=copy(Battle)),
    "one_contract_at_a_time": lambda: copy(Party.objects.filter(open=True)),
    "one_standing": lambda: copy(Standing),
}
