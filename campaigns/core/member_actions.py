"""Invitations and membership. Undo leaves these alone: each has an opposite action."""

import secrets
from dataclasses import replace

from django.db import transaction

from campaigns.core.action import action, fingerprinted
from campaigns.core.call import Call
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.force_actions import add_seat
from campaigns.core.models import Entry, Force, Invitation, Member, Role, Seat, Touch
from campaigns.core.operation import Can, Operation
from rules.names import count
from rules.refusal import Refusal

MOST_MEMBERS = 200
_RANKS: list[str] = [Role.SPECTATOR, Role.PLAYER, Role.GM]


def _as(role: str) -> str:
    return "a GM" if role == Role.GM else f"a {role}"


@action("member.invite", needs=Can.GM, final=True)
def invite(op: Operation, *, role: str, force: Force | None = None) -> None:
    if force and role == Role.SPECTATOR:
        raise Refusal("A spectator plays no force. Choose another role, or no force.", field="force")
    invitation = op.save(Invitation(token=secrets.token_urlsafe(16), role=role, force=force))
    where = f" in {force}" if force else ""
    op.record(f"{op.member} made a link to join as {_as(role)}{where}", page=invitation.path, id=str(invitation.pk))


@action("member.revoke", needs=Can.GM, final=True)
def revoke_invitation(op: Operation, *, invitation: Invitation) -> None:
    if invitation.revoked:
        raise Conflict("That link is already revoked.")
    op.save(invitation, revoked=True)
    op.record(f"{op.member} revoked a link to join as {_as(invitation.role)}", page=op.campaign.url("people"))


def _require_open(invitation: Invitation) -> None:
    if invitation.revoked:
        raise Conflict("This invitation has been revoked. Ask your GM for a new link.")


def _role_on_return(member: Member, invitation: Invitation) -> str:
    """Leaving and coming back by an older link must not reverse a GM's demotion."""
    changed_since = Touch.objects.filter(
        subject=member.pk, entry__kind=change_role.kind, entry__created_at__gt=invitation.created_at
    )
    return min(invitation.role, member.role, key=_RANKS.index) if changed_since.exists() else invitation.role


@action("member.join", needs=Can.ANYONE, final=True)
def _join(op: Operation, *, invitation: Invitation) -> None:
    _require_open(invitation)
    user = op.call.actor
    member = next((member for member in op.rows(Member) if member.user_id == user.pk), None)
    if member and member.present:
        raise Conflict("You are already in this campaign.")
    if member and member.removed_at and member.removed_at > invitation.created_at:
        raise Forbidden("A GM removed you from this campaign. Ask them for a new link.")
    if sum(other.present for other in op.rows(Member)) >= MOST_MEMBERS:
        raise Refusal(f"A campaign holds {MOST_MEMBERS} people at most.")
    if member:
        op.admit(op.save(member, present=True, role=_role_on_return(member, invitation)))
    else:
        op.admit(op.save(Member(user=user, name=user.get_username(), role=invitation.role)))
    op.record(f"{op.member} joined as {_as(op.member.role)}", page=op.campaign.path)


@action("force.seat")
def _take_seat(op: Operation, *, invitation: Invitation) -> None:
    _require_open(invitation)
    assert invitation.force_id
    add_seat(op, op.get(Force, invitation.force_id), op.member)


def force_on_offer(invitation: Invitation) -> Force | None:
    """The invitation's force, unless that has disbanded or been undone since."""
    force = invitation.force
    return None if force is None or force.retired or force.stage == Force.Stage.DISBANDED else force


def seat_on_offer(invitation: Invitation, user_id: int) -> Force | None:
    """The force that this invitation would newly seat the user in."""
    if (force := force_on_offer(invitation)) is None:
        return None
    return None if Seat.objects.filter(force=force, member__user=user_id).exists() else force


def accept_invitation(call: Call, *, invitation: Invitation) -> Entry:
    """Joining and taking a seat are two entries, so that undoing a force's history never ejects anyone."""
    call = fingerprinted(call, "member.accept", invitation)
    with transaction.atomic():
        if not seat_on_offer(invitation, call.actor.pk):
            return _join(call, invitation=invitation)
        if not Member.objects.filter(campaign=call.campaign, user=call.actor, present=True).exists():
            joined = _join(replace(call, key=f"{call.key}/join"), invitation=invitation)
            if not Member.objects.get(campaign=call.campaign, user=call.actor).plays:
                return joined
        return _take_seat(call, invitation=invitation)


def require_another_gm(op: Operation, member: Member) -> None:
    if member.is_gm and not any(other.is_gm and other.present and other != member for other in op.rows(Member)):
        raise Refusal(f"{member} is the only GM of {op.campaign}. Make someone else a GM first.")


def _require_present(member: Member) -> None:
    if not member.present:
        raise Conflict(f"{member} has left the campaign.")


def _revoke_gm_links(op: Operation, member: Member) -> None:
    """Whoever stops being a GM must not be able to make more of them by a link that they kept."""
    links = [link for link in op.rows(Invitation, role=Role.GM, revoked=False) if member.is_gm]
    made = Touch.objects.filter(subject__in=[link.pk for link in links], entry__kind=invite.kind)
    theirs = set(made.filter(entry__user=member.user_id).values_list("subject", flat=True))
    for link in links:
        if link.pk in theirs:
            op.save(link, revoked=True)
    if theirs:
        op.note(f"Revoked: {count(len(theirs), 'link')} to join as a GM that {member} had made.")


@action("member.role", needs=Can.GM, final=True)
def change_role(op: Operation, *, member: Member, role: str) -> None:
    _require_present(member)
    if role == member.role:
        raise Refusal(f"{member} is already {_as(role)}.", field="role")
    require_another_gm(op, member)
    _revoke_gm_links(op, member)
    op.save(member, role=role)
    op.record(f"{op.member} made {member} {_as(role)}", page=op.campaign.url("people"))


@action("member.leave", needs=Can.MEMBER, final=True)
def remove_member(op: Operation, *, member: Member) -> None:
    """Anyone may leave, and a GM may remove anyone. Their force and its history remain."""
    leaving = member == op.member
    if not leaving:
        op.require(Can.GM)
    _require_present(member)
    require_another_gm(op, member)
    _revoke_gm_links(op, member)
    op.save(member, present=False, removed_at=member.removed_at if leaving else op.now)
    op.note("Their forces, units and history stay in the campaign.")
    if leaving:
        op.record(f"{member} left the campaign", page="/")
    else:
        op.record(f"{op.member} removed {member} from the campaign", page=op.campaign.url("people"))


@action("member.leave", needs=Can.MEMBER, final=True)
def leave_for_good(op: Operation) -> None:
    """For a closed account. The last person in a campaign has nobody to hand it to, and may go."""
    if any(other.present and other != op.member for other in op.rows(Member)):
        require_another_gm(op, op.member)
        _revoke_gm_links(op, op.member)
    else:
        for invitation in op.rows(Invitation):
            op.save(invitation, revoked=True)
    op.save(op.member, present=False)
    op.record(f"{op.member} closed their account")


@action("member.reset", needs=Can.ANYONE, final=True)
def note_password_reset(op: Operation, *, member: Member) -> None:
    op.record(f"The site's owner, {op.call.actor.get_username()}, issued a password reset link for {member}")
