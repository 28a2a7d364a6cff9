from django import template

from campaigns.core.models import Member
from campaigns.transfer.models import Claim

register = template.Library()


@register.simple_tag
def places_to_claim(member: Member) -> int:
    return Claim.objects.filter(campaign=member.campaign_id).count() if member.is_gm else 0
