"""The site's routes, and a few that do one thing each for these tests."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.urls import path
from rest_framework.decorators import api_view, permission_classes
from rest_framework.response import Response

from warchest.urls import *  # noqa: F403
from warchest.urls import urlpatterns as site


@api_view()
def private(request):
    return Response({"user": request.user.username})


@api_view()
@permission_classes([])
def public(request):
    return Response({})


def crash(request):
    raise RuntimeError("The reactor is breached")


def forbid(request):
    raise PermissionDenied("Only a GM acts for <b>Ō'Brien</b>.")


def caller(request):
    return HttpResponse(f"{request.scheme} {request.META['REMOTE_ADDR']}")


urlpatterns = [
    path("api/private/", private),
    path("api/public/", public),
    path("api/crash/", crash),
    path("crash/", crash),
    path("forbid/", forbid),
    path("caller/", caller),
    *site,
]
