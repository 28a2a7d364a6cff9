from django.urls import path

from campaigns.story import pages, views
from campaigns.story.reading import View, for_members

SHARED: tuple[tuple[str, View, str], ...] = (
    ("", pages.timeline, "story"),
    ("battles/<uuid:battle_id>/", pages.chapter, "story_battle"),
    ("charts/", pages.charts, "story_charts"),
    ("forces/<uuid:force_id>/", pages.force_charts, "story_force"),
    ("pilots/", pages.pilots, "story_pilots"),
    ("memorial/", pages.memorial, "story_memorial"),
)

urlpatterns = [
    *(path(f"story/{route}", for_members(view), name=name) for route, view, name in SHARED),
    path("story/share/", views.share, name="story_share"),
]
