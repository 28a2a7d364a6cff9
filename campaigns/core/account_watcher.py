"""What a change to an account means for the campaigns that it is in."""

from django.db.models import QuerySet

from accounts.models import User
from campaigns.core.call import Call
from campaigns.core.member_actions import leave_for_good, note_password_reset
from campaigns.core.models import Member


def _memberships(user: User) -> QuerySet[Member]:
    # One order for everyone, so that two transactions never wait for each other's locks.
    return Member.objects.filter(user=user, present=True).select_related("campaign").order_by("campaign")


class CampaignWatcher:
    def reset_issued(self, user: User, *, by: User) -> None:
        for member in _memberships(user):
            note_password_reset(Call(member.campaign, by), member=member)

    def closing(self, user: User) -> None:
        for member in _memberships(user):
            leave_for_good(Call(member.campaign, user))
