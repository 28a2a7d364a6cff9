"""Making a new campaign from an export, whole or not at all."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

from django.db import IntegrityError, transaction

from accounts.models import User
from campaigns.core import snapshots
from campaigns.core.call import Call, digest
from campaigns.core.export import Exported, SiteRows
from campaigns.core.member_actions import MOST_MEMBERS
from campaigns.core.models import Approval, Entry, Journaled, Member, Role
from campaigns.core.operation import Can, Operation, operation
from campaigns.transfer.claims import IMPORT, offer, stand_in
from campaigns.transfer.policies import carried, policies
from campaigns.transfer.reading import Arrival, damaged, read
from campaigns.transfer.trial import require_sound
from rules.names import count

BATCH, BATCH_OF_FILES = 200, 5


def _seat_people(arrival: Arrival, importer: User, *, as_exporter: bool) -> list[Member]:
    """Gives those who have a place to claim. Until they do, they count as having left."""
    members, own = arrival.rows[Member], arrival.exporter if as_exporter else None
    awaited = [member for member in members if member.present and member != own]
    if len(awaited) > MOST_MEMBERS:
        raise damaged(f"a campaign holds {MOST_MEMBERS} people at most")
    for member in members:
        member.user, member.present = (importer, True) if member == own else (stand_in(), False)
    users, nobody = {member.pk: member.user_id for member in members}, None
    for entry in arrival.rows[Entry]:
        if (user_id := users.get(arrival.authors.get(entry.pk))) is None:
            nobody = nobody or stand_in()
            user_id = nobody.pk
        entry.user_id = user_id
    return awaited


def _match_site_rows(arrival: Arrival, policy: Exported, site: SiteRows) -> list[Any]:
    """This site's rows stand in for the old site's. Gives those that it lacks, which become the campaign's own."""
    site.install()
    here = dict(policy.model.objects.filter(campaign=None).values_list(site.key, "pk"))
    theirs = arrival.site_rows[policy.model]
    twins = {str(row.pk): here[key] for row in theirs if (key := getattr(row, site.key)) in here}
    for naming in carried():
        for name in (column.attname for column in naming.columns.values() if column.related_model is policy.model):
            for row in arrival.rows[naming.model]:
                setattr(row, name, twins.get(str(getattr(row, name)), getattr(row, name)))
    for payload in (approval.payload for approval in arrival.rows[Approval]):
        payload |= {name: str(twins[str(value)]) for name, value in payload.items() if str(value) in twins}
    lacking = [row for row in theirs if str(row.pk) not in twins]
    for row in lacking:
        # The oldest version, so that the campaign's own still stand over it.
        row.created_at = arrival.campaign.created_at
    return lacking


def _adopt_site_rows(arrival: Arrival) -> list[str]:
    notes = []
    for policy in carried():
        if policy.site_rows and (lacking := _match_site_rows(arrival, policy, policy.site_rows)):
            arrival.rows[policy.model] += lacking
            what = count(len(lacking), str(policy.model._meta.verbose_name))
            notes.append(f"{what} that this site lacks came into the campaign's own catalogue.")
    return notes


def _fill_withheld(arrival: Arrival) -> None:
    for policy in carried():
        if policy.fill:
            for row in arrival.rows[policy.model]:
                policy.fill(row)
    arrival.campaign.counter = arrival.campaign.last_entry = len(arrival.rows[Entry])


def _store(op: Operation, arrival: Arrival) -> None:
    """The import's own entry records each row as it came, which is where the audit and later undos start from."""
    for model, rows in arrival.rows.items():
        names = [column.attname for column in model._meta.concrete_fields]
        for row in rows if "campaign_id" in names else ():
            row.campaign_id = op.campaign.pk
        model._base_manager.bulk_create(rows, batch_size=BATCH_OF_FILES if policies()[model].files else BATCH)
        for row in rows if issubclass(model, Journaled) else ():
            if not getattr(row, "batch_id", None):
                op.changes.append(snapshots.change(row, None, snapshots.snapshot(row, names)))
    op.changed |= {row.pk for policy in carried() if policy.lists_import for row in arrival.rows[policy.model]}


def _arrive(op: Operation, arrival: Arrival, *, as_exporter: bool) -> None:
    user, exporter = op.call.actor, arrival.exporter
    whose = f"{exporter}, {'a GM' if exporter.is_gm else f'a {exporter.role}'}"
    awaited = _seat_people(arrival, user, as_exporter=as_exporter)
    adopted = _adopt_site_rows(arrival)
    _fill_withheld(arrival)
    _store(op, arrival)
    # An older file's units may have builds to gain.
    op.wake_at(op.now)
    op.admit(op.save(exporter if as_exporter else Member(user=user, name=user.get_username()), role=Role.GM))
    for member in awaited:
        offer(op, member)
    op.note(f"The file says that {whose}, exported it on {arrival.exported_at:%Y-%m-%d at %H:%M} UTC.")
    if as_exporter:
        op.note(f"The account {user.get_username()} imported it, and has that place as a GM.")
    op.note("The journal's earlier entries come from that file, and cannot be undone.")
    op.outcome.notes += [*adopted, *arrival.notes]
    page = op.campaign.url("claims")
    op.record(f"{op.member} imported {op.campaign}", page=page, id=str(op.campaign.pk))


def import_campaign(user: User, content: bytes, *, as_exporter: bool = True, key: str = "") -> Entry:
    """The user becomes a GM: `as_exporter`, in the place of whoever made the file. A repeated `key` imports once."""
    arrival = read(content)
    call = Call(arrival.campaign, user, fingerprint=digest(f"{sha256(content).hexdigest()} {as_exporter}"))
    try:
        with transaction.atomic():
            with operation(replace(call, key=key or call.key), IMPORT, needs=Can.ANYONE, final=True) as op:
                if not op.replayed:
                    _arrive(op, arrival, as_exporter=as_exporter)
            if not op.replayed:
                arrival.rows.clear()
                require_sound(op.campaign, user)
    except IntegrityError:
        raise damaged("it breaks a rule of the books, such as a purse below zero or a crew in two units") from None
    return op.entry
