"""The site's routes, after the page that they are measured against."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path

from campaigns.core.models import Member
from warchest.urls import *  # noqa: F403
from warchest.urls import urlpatterns as site_patterns

BARE = engines["django"].from_string(
    """<!DOCTYPE html>
<html lang="en">
  <head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Bare page</title></head>
  <body><h1>{{ user.username }}</h1><p>You are {{ member.name }}, a {{ member.role }}.</p></body>
</html>"""
)


@login_required
def bare(request: HttpRequest) -> HttpResponse:
    """The site's middleware, the session and the user, then one row by an index, in a template of five lines."""
    return HttpResponse(BARE.render({"member": Member.objects.filter(user=request.user.pk).first()}, request))


urlpatterns = [path("bare/", bare, name="bare"), *site_patterns]
