"""Under `story/<token>/`, with no sign-in."""

from django.urls import path

from campaigns.story import pages
from campaigns.story.reading import for_the_public
from campaigns.story.urls import SHARED

urlpatterns = [
    *(path(route, for_the_public(view), name=f"public_{name}") for route, view, name in SHARED),
    path("pictures/<uuid:picture_id>/", for_the_public(pages.picture), name="public_story_picture"),
    path("pilots/<uuid:crew_id>/", for_the_public(pages.pilot), name="public_story_pilot"),
]
