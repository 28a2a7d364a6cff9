"""A picture's bytes, for a browser."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from campaigns.core.access import member_of, row_in
from campaigns.pictures.models import Picture
from campaigns.pictures.selectors import content_of

WEBP = "image/webp"
# A new picture has a new address, so this is only how long a browser may keep one that was taken down.
KEPT_SECONDS = 24 * 60 * 60


def picture_response(picture: Picture, *, small: bool) -> HttpResponse:
    if (content := content_of(picture.pk, small=small)) is None:
        raise Http404
    return HttpResponse(content, WEBP)


@login_required
def picture(request: HttpRequest, campaign_id: UUID, picture_id: UUID) -> HttpResponse:
    """Every page that shows a picture is open to all members."""
    found = row_in(member_of(request.user, campaign_id), Picture, picture_id)
    response = picture_response(found, small="small" in request.GET)
    patch_cache_control(response, private=True, max_age=KEPT_SECONDS)
    return response
