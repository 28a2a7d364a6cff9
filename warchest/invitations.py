"""A campaign's invitation also lets a newcomer make an account."""

from django.urls import Resolver404, resolve

from campaigns.core.models import Invitation


def is_invitation(path: str) -> bool:
    try:
        route = resolve(path)
    except Resolver404:
        return False
    return route.url_name == "join" and Invitation.objects.filter(token=route.kwargs["token"], revoked=False).exists()
