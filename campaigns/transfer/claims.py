"""How the people of an imported campaign get their places back."""

import secrets
from dataclasses import replace
from typing import Any
from uuid import uuid4

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts.models import User
from campaigns.core.action import action
from campaigns.core.call import Call
from campaigns.core.errors import Forbidden
from campaigns.core.features import provided
from campaigns.core.locking import lock
from campaigns.core.member_actions import MOST_MEMBERS
from campaigns.core.models import Approval, Category, Currency, Entry, Force, Member, NoMail, Role, Row, Seat
from campaigns.core.operation import Can, Operation
from campaigns.core.rights import seat_of
from campaigns.core.watchers import Watcher
from campaigns.transfer.models import Claim
from campaigns.transfer.policies import carried, policies
from rules.names import listed
from rules.refusal import Refusal
from rules.working import number

IMPORT = "campaign.import"
# No username may hold a space.
STAND_IN = "unclaimed place "
_RANKS: list[str] = [Role.SPECTATOR, Role.PLAYER, Role.GM]


def stand_in() -> User:
    """Like a closed account: nobody can sign in to it, and the journal can refer to it."""
    return User.objects.create(username=f"{STAND_IN}{uuid4().hex}", password=make_password(None), is_active=False)


def import_entry(campaign_id: Any) -> Entry:
    """The latest, since a campaign may have moved before."""
    return Entry.objects.filter(campaign=campaign_id, kind=IMPORT).defer("changes").latest("number")


def came_in_the_file(member: Member) -> bool:
    return member.created_at < import_entry(member.campaign_id).created_at


def offer(op: Operation, member: Member) -> None:
    op.save(Claim(member=member, token=secrets.token_urlsafe(16)))


def _require_no_secrets(op: Operation, force: Force) -> None:
    """Whether its players see more than anyone else does. An import holds no secrets, but a partner may have sealed
    some since. Taking a new seat is refused for a whole contract, which here would leave a force with nobody."""
    for policy in policies().values():
        if policy.require_no_secrets:
            policy.require_no_secrets(op, force)


def _forces_of(op: Operation, member: Member) -> list[Force]:
    return [op.get(Force, seat.force_id) for seat in op.rows(Seat, member=member)]


def _give_back(op: Operation, own: Member) -> None:
    """The place is someone else's, such as the exporter's, which an importer gets unless they say otherwise."""
    for force in _forces_of(op, own):
        _require_no_secrets(op, force)
    arrived = next(change for change in import_entry(op.campaign.pk).changes if change["id"] == str(own.pk))
    op.save(own, role=arrived["after"]["role"])
    offer(op, own)
    op.note(f"It gives up the place of {own}, which has a new link under Places to claim.")


def _vacate(op: Operation, own: Member, claim: Claim) -> None:
    """An account holds one place, so the one that it had goes to a stand-in."""
    if not own.present and own.removed_at and own.removed_at > claim.created_at:
        raise Forbidden("A GM removed you from this campaign. Ask them for a new link.")
    if own.present:
        member = op.get(Member, claim.member_id)
        op.save(member, role=max(member.role, own.role, key=_RANKS.index))
        if came_in_the_file(own):
            _give_back(op, own)
    op.save(own, user_id=stand_in().pk, present=False)


@action("member.claim", needs=Can.ANYONE, final=True)
def _claim(op: Operation, *, claim: Claim) -> None:
    user, member = op.call.actor, op.get(Member, claim.member_id)
    for force in (forces := _forces_of(op, member)):
        _require_no_secrets(op, force)
    op.note(
        f"The account {user.get_username()} is now {member}" + f", of {listed(map(str, forces))}" * bool(forces) + "."
    )
    for own in [other for other in op.rows(Member) if other.user_id == user.pk]:
        _vacate(op, own, claim)
    if sum(other.present for other in op.rows(Member)) >= MOST_MEMBERS:
        raise Refusal(f"A campaign holds {MOST_MEMBERS} people at most.")
    op.retire(claim)
    op.admit(op.save(member, user_id=user.pk, present=True))
    op.record(f"{member} claimed their place", page=op.campaign.path)


def _references_to_members() -> list[tuple[type[Row], str]]:
    journaled = (policy for policy in carried() if issubclass(policy.model, Row))
    return [(p.model, name) for p in journaled for name, column in p.columns.items() if column.related_model is Member]


def _join_seats(op: Operation, former: Member) -> None:
    played = _forces_of(op, op.member)
    for seat in op.rows(Seat, member=former):
        force = op.get(Force, seat.force_id)
        if seat_of(op, force, op.member.pk):
            if seat.cp:
                op.note(f"A player has one seat in {force}, so the second goes, with its {number(seat.cp_left)} CP.")
            op.post(seat, Currency.CP, -seat.cp, Category.START, f"The second seat of {op.member}")
            op.retire(seat)
        elif played:
            # Nobody comes to play both sides of a contract or a game this way.
            for watcher in provided(Watcher):
                watcher.seating(op, force, op.member)


@action("member.merge", needs=Can.MEMBER)
def _take_over(op: Operation, *, former: Member) -> None:
    """An entry of its own, as taking a seat is, so that undoing a force's history ejects nobody."""
    _join_seats(op, former)
    for model, name in _references_to_members():
        for row in op.rows(model, **{name: former}):
            op.save(row, **{f"{name}_id": op.member.pk})
    for request in op.rows(Approval, status=Approval.Status.WAITING):
        awaited = (str(op.member.pk) if pk == str(former.pk) else pk for pk in request.awaited)
        op.save(request, awaited=list(dict.fromkeys(awaited)))
    op.record(f"{op.member} took over all that they had here as {former}", page=op.campaign.path)


def _settle_former_place(call: Call, former: Member, claim: Claim) -> None:
    NoMail.objects.filter(member=former).update(member=claim.member_id)
    if came_in_the_file(former):
        old = Entry.objects.filter(campaign=call.campaign, number__lt=import_entry(call.campaign.pk).number)
        old.filter(user=call.actor).update(user=Member.objects.get(pk=former.pk).user_id)
    elif former.present:
        _take_over(replace(call, key=f"{call.key}/merge", member=None), former=former)


def claim_place(call: Call, *, claim: Claim) -> Entry:
    """Their old entries pass to their account, and the one that stood in for it goes. If they have joined meanwhile,
    the two places become one. If they hold another person's, that is offered again."""
    with transaction.atomic():
        last_entry = lock(call.campaign).last_entry
        former = Member.objects.filter(campaign=call.campaign, user=call.actor).first()
        holder = Member.objects.get(pk=claim.member_id).user_id
        entry = _claim(call, claim=claim)
        if entry.number > last_entry:
            if former:
                _settle_former_place(call, former, claim)
            Entry.objects.filter(campaign=call.campaign, user=holder).update(user=call.actor)
            User.objects.filter(pk=holder, username__startswith=STAND_IN, is_active=False).delete()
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
