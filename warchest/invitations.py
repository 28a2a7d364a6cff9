"""A campaign's invitation, or a place to claim in an imported one, also lets a newcomer make an account."""

from django.urls import Resolver404, resolve

from campaigns.core.models import Invitation
from campaigns.transfer.models import Claim


def is_invitation(path: str) -> bool:
    try:
        route = resolve(path)
    except Resolver404:
        return False
    if route.url_name == "claim":
        return Claim.objects.filter(token=route.kwargs["token"]).exists()
    return route.url_name == "join" and Invitation.objects.filter(token=route.kwargs["token"], revoked=False).exists()
