"""Making a new campaign from an export, whole or not at all."""

from dataclasses import replace
from hashlib import sha256
from uuid import UUID, uuid4

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from accounts.models import User
from campaigns.catalogue.models import Design
from campaigns.catalogue.starter import install_starter_designs
from campaigns.core import snapshots
from campaigns.core.call import Call, digest
from campaigns.core.member_actions import MOST_MEMBERS
from campaigns.core.models import Approval, Entry, Journaled, Member, Role, Touch
from campaigns.core.operation import Can, Operation, operation
from campaigns.opposition.models import NpcUnit
from campaigns.roster.models import Unit
from campaigns.squads.models import Deed
from campaigns.tracker.models import Tap
from campaigns.transfer.claims import STAND_IN, offer
from campaigns.transfer.logs import tap_key
from campaigns.transfer.reading import Arrival, damaged, read
from campaigns.transfer.trial import require_sound
from rules.names import count

KIND = "campaign.import"
# No release has had it, so no imported entry can be undone.
NO_SNAPSHOTS = 0
BATCH = 200


def _stand_in() -> User:
    """Like a closed account: nobody can sign in to it, and the journal can refer to it."""
    return User.objects.create(username=f"{STAND_IN}{uuid4().hex}", password=make_password(None), is_active=False)


def _seat_people(arrival: Arrival, importer: User, *, as_exporter: bool) -> list[Member]:
    """Gives those who have a place to claim. Until they do, they count as having left."""
    members, own = arrival.rows[Member], arrival.exporter if as_exporter else None
    awaited = [member for member in members if member.present and member != own]
    if len(awaited) > MOST_MEMBERS:
        raise damaged(f"a campaign holds {MOST_MEMBERS} people at most")
    for member in members:
        member.user, member.present = (importer, True) if member == own else (_stand_in(), False)
    users, nobody = {member.pk: member.user_id for member in members}, None
    for entry in arrival.rows[Entry]:
        if (user_id := users.get(arrival.authors.get(entry.pk))) is None:
            nobody = nobody or _stand_in()
            user_id = nobody.pk
        entry.user_id = user_id
    return awaited


def _match_designs(arrival: Arrival) -> list[Design]:
    """This site's designs stand in for the old site's. Gives those that it lacks, which become the campaign's own."""
    install_starter_designs()
    here = dict(Design.objects.filter(campaign=None).values_list("key", "pk"))
    twins = {design.pk: here[design.key] for design in arrival.site_designs if design.key in here}
    for unit in arrival.rows[NpcUnit]:
        unit.design_id = twins.get(unit.design_id, unit.design_id)
    for payload in (approval.payload for approval in arrival.rows[Approval] if approval.payload.get("design")):
        payload["design"] = str(twins.get(UUID(payload["design"]), payload["design"]))
    lacking = [design for design in arrival.site_designs if design.pk not in twins]
    for design in lacking:
        # The oldest version, so that the campaign's own still stand over it.
        design.created_at = arrival.campaign.created_at
    return lacking


def _fill_withheld(arrival: Arrival) -> None:
    for entry in arrival.rows[Entry]:
        entry.key, entry.schema = digest(uuid4().hex), NO_SNAPSHOTS
    for deed in arrival.rows[Deed]:
        deed.key = digest(uuid4().hex)
    for tap in arrival.rows[Tap]:
        tap.key = tap_key(tap.number)
    for touch in arrival.rows[Touch]:
        touch.changed = True
    arrival.campaign.counter = arrival.campaign.last_entry = len(arrival.rows[Entry])


def _store(op: Operation, arrival: Arrival) -> None:
    """The import's own entry records each row as it came, which is where the audit and later undos start from."""
    for model, rows in arrival.rows.items():
        names = [column.attname for column in model._meta.concrete_fields]
        for row in rows if "campaign_id" in names else ():
            row.campaign_id = op.campaign.pk
        model._base_manager.bulk_create(rows, batch_size=BATCH)
        for row in rows if issubclass(model, Journaled) else ():
            if not getattr(row, "batch_id", None):
                op.changes.append(snapshots.change(row, None, snapshots.snapshot(row, names)))
    op.changed |= {unit.pk for unit in arrival.rows[Unit]}


def _arrive(op: Operation, arrival: Arrival, *, as_exporter: bool) -> None:
    user, exporter = op.call.actor, arrival.exporter
    whose = f"{exporter}, {'a GM' if exporter.is_gm else f'a {exporter.role}'}"
    awaited = _seat_people(arrival, user, as_exporter=as_exporter)
    arrival.rows[Design] += (borrowed := _match_designs(arrival))
    _fill_withheld(arrival)
    _store(op, arrival)
    op.admit(op.save(exporter if as_exporter else Member(user=user, name=user.get_username()), role=Role.GM))
    for member in awaited:
        offer(op, member)
    op.note(f"The file says that {whose}, exported it on {arrival.exported_at:%Y-%m-%d at %H:%M} UTC.")
    if as_exporter:
        op.note(f"The account {user.get_username()} imported it, and has that place as a GM.")
    op.note("The journal's earlier entries come from that file, and cannot be undone.")
    if borrowed:
        op.note(f"{count(len(borrowed), 'design')} that this site lacks came into the campaign's own catalogue.")
    op.outcome.notes += arrival.notes
    page = op.campaign.url("claims")
    op.record(f"{op.member} imported {op.campaign}", page=page, id=str(op.campaign.pk))


def import_campaign(user: User, content: bytes, *, as_exporter: bool = True, key: str = "") -> Entry:
    """The user becomes a GM: `as_exporter`, in the place of whoever made the file. A repeated `key` imports once."""
    arrival = read(content)
    call = Call(arrival.campaign, user, fingerprint=digest(f"{sha256(content).hexdigest()} {as_exporter}"))
    try:
        with transaction.atomic():
            with operation(replace(call, key=key or call.key), KIND, needs=Can.ANYONE, final=True) as op:
                if not op.replayed:
                    _arrive(op, arrival, as_exporter=as_exporter)
            if not op.replayed:
                arrival.rows.clear()
                require_sound(op.campaign, user)
    except IntegrityError:
        raise damaged("it breaks a rule of the books, such as a purse below zero or a crew in two units") from None
    return op.entry
