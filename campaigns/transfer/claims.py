"""How the people of an imported campaign get their places back."""

import secrets

from django.db import transaction

from accounts.models import User
from campaigns.core.action import action
from campaigns.core.call import Call
from campaigns.core.errors import Conflict
from campaigns.core.member_actions import MOST_MEMBERS
from campaigns.core.models import Entry, Force, Member, Seat
from campaigns.core.operation import Can, Operation
from campaigns.transfer.models import Claim
from campaigns.transfer.policies import policies
from rules.names import listed
from rules.refusal import Refusal

# No username may hold a space.
STAND_IN = "unclaimed place "


def offer(op: Operation, member: Member) -> None:
    op.save(Claim(member=member, token=secrets.token_urlsafe(16)))


def _require_no_secrets(op: Operation, force: Force) -> None:
    """Whether its players see more than anyone else does. An import holds no secrets, but a partner may have sealed
    some since. Taking a new seat is refused for a whole contract, which here would leave a force with nobody."""
    for policy in policies().values():
        if policy.require_no_secrets:
            policy.require_no_secrets(op, force)


@action("member.claim", needs=Can.ANYONE, final=True)
def _claim(op: Operation, *, claim: Claim) -> None:
    user, member = op.call.actor, op.get(Member, claim.member_id)
    if own := next((other for other in op.rows(Member) if other.user_id == user.pk), None):
        raise Conflict(f"Your account has a place in this campaign already, as {own}. An account holds only one.")
    if sum(other.present for other in op.rows(Member)) >= MOST_MEMBERS:
        raise Refusal(f"A campaign holds {MOST_MEMBERS} people at most.")
    forces = [op.get(Force, seat.force_id) for seat in op.rows(Seat, member=member)]
    for force in forces:
        _require_no_secrets(op, force)
    op.retire(claim)
    op.admit(op.save(member, user_id=user.pk, present=True))
    op.note(
        f"The account {user.get_username()} is now {member}" + f", of {listed(map(str, forces))}" * bool(forces) + "."
    )
    op.record(f"{member} claimed their place", page=op.campaign.path)


def claim_place(call: Call, *, claim: Claim) -> Entry:
    """Their old entries pass to their account, and the one that stood in for it goes."""
    with transaction.atomic():
        stand_in = User.objects.filter(pk__in=Member.objects.filter(pk=claim.member_id).values("user"))
        stand_in = stand_in.filter(username__startswith=STAND_IN, is_active=False)
        was = list(stand_in.values_list("pk", flat=True))
        entry = _claim(call, claim=claim)
        Entry.objects.filter(campaign=call.campaign, user__in=was).update(user=call.actor)
        User.objects.filter(pk__in=was).delete()
    return entry


@action("member.reoffer", needs=Can.GM, final=True)
def renew_claim(op: Operation, *, claim: Claim) -> None:
    op.retire(claim)
    offer(op, member := op.get(Member, claim.member_id))
    op.record(f"{op.member} made a new link for the place of {member}", page=op.campaign.url("claims"))


@action("member.unoffer", needs=Can.GM, final=True)
def withdraw_claim(op: Operation, *, claim: Claim) -> None:
    op.retire(claim)
    op.note("Their forces, units and history stay in the campaign.")
    member = op.get(Member, claim.member_id)
    op.record(f"{op.member} stopped holding a place for {member}", page=op.campaign.url("claims"))
