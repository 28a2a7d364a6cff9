from django import template

from campaigns.core.models import Member
from campaigns.core.prepared import rows_where
from campaigns.transfer.models import Claim

register = template.Library()


@register.simple_tag
def places_to_claim(member: Member) -> int:
    return len(rows_where(Claim, campaign=member.campaign_id)) if member.is_gm else 0
