"""Removing a campaign for good, and what is left of a closed account."""

from typing import Any

from django.db import connection, models, transaction

from accounts.models import User
from campaigns.core.action import action
from campaigns.core.call import Call
from campaigns.core.errors import GMS_ONLY, Forbidden
from campaigns.core.locking import lock
from campaigns.core.models import Campaign, Entry, Member, Role, Webhook
from campaigns.core.operation import Can, Operation
from campaigns.transfer.claims import STAND_IN
from campaigns.transfer.policies import policies
from rules.refusal import Refusal

BATCH = 500


def _folded(name: str) -> str:
    """Phones turn quotes round and add capitals."""
    return " ".join(name.casefold().translate(str.maketrans("‘’“”", "''\"\"")).split())


def _delete_rows(rows: models.QuerySet[Any]) -> None:
    """In plain SQL, since `delete()` would load every row, and then refuse for the references among them."""
    key = rows.model._meta.pk
    table, column = map(connection.ops.quote_name, (rows.model._meta.db_table, key.column))
    keys = [key.get_db_prep_value(pk, connection) for pk in rows.order_by().values_list("pk", flat=True)]
    with connection.cursor() as cursor:
        for start in range(0, len(keys), BATCH):
            some = keys[start : start + BATCH]
            cursor.execute(f"DELETE FROM {table} WHERE {column} IN ({', '.join(['%s'] * len(some))})", some)


@transaction.atomic
def delete_campaign(campaign: Campaign, user: User, *, typed_name: str) -> None:
    campaign = lock(campaign)
    if not Member.objects.filter(campaign=campaign, user=user, present=True, role=Role.GM).exists():
        raise Forbidden(GMS_ONLY)
    if _folded(typed_name) != _folded(campaign.name):
        raise Refusal(f"That is not its name. Type “{campaign}” to delete it.", field="name")
    people = {
        pk for model in (Member, Entry) for pk in policies()[model].rows_of(campaign).values_list("user", flat=True)
    }
    # Foreign keys are checked at the commit, so only the rows that are found through others need to go first.
    for policy in sorted(policies().values(), key=lambda policy: "__" not in policy.via):
        _delete_rows(policy.rows_of(campaign))
    User.objects.filter(pk__in=people, username__startswith=STAND_IN, is_active=False).delete()


@action("campaign.abandon", needs=Can.ANYONE, final=True)
def _revoke_links(op: Operation) -> None:
    for link in [row for policy in policies().values() if policy.grants_access for row in op.rows(policy.model)]:
        op.retire(link)
    Webhook.objects.filter(campaign=op.campaign).delete()
    op.record("The last member has gone, so the campaign's links no longer work")


class AccountCleanup:
    """Hears of a closed account after it has left its campaigns."""

    def reset_issued(self, user: User, *, by: User) -> None:
        pass

    def closing(self, user: User) -> None:
        for policy in policies().values():
            if policy.account:
                policy.model.objects.filter(**{policy.account: user}).delete()
        peopled = Member.objects.filter(present=True).values("campaign")
        left = Member.objects.filter(user=user).exclude(campaign__in=peopled).select_related("campaign")
        for member in left.order_by("campaign"):
            _revoke_links(Call(member.campaign, user))
