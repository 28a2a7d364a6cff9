"""The owner's pages."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.actions import issue_reset
from accounts.links import absolute
from accounts.models import User
from accounts.views.base import UserRequest, account_view
from rules.refusal import Refusal


def _users_for(request: UserRequest) -> QuerySet[User]:
    if not request.user.is_owner:
        raise PermissionDenied("Only the site's owner can see its users.")
    return User.objects.filter(is_active=True)


@account_view
def users(request: UserRequest) -> HttpResponse:
    search = request.GET.get("search", "").replace("\0", "").strip()[:150]
    found = _users_for(request).filter(username__icontains=search).order_by(Lower("username"), "pk")
    rows = Paginator(found, 40).get_page(request.GET.get("page", "1")[:12])
    return render(request, "accounts/users.html", {"rows": rows, "search": search})


@account_view
def reset(request: UserRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(_users_for(request).exclude(pk=request.user.pk), pk=user_id)
    context = {"person": person, "days": settings.PASSWORD_RESET_TIMEOUT // 86_400}
    if request.method == "POST":
        try:
            context["link"] = absolute(request, issue_reset(person, by=request.user))
        except Refusal as refusal:
            raise PermissionDenied(refusal.message) from refusal
    return render(request, "accounts/reset.html", context)
