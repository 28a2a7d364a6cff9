from django.urls import path

from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.pictures import audit, export, reads, serving, views
from campaigns.pictures.storing import ErasedPictures

FEATURE = Feature(
    name="pictures",
    commands=commands_in(views),
    pages=[path("pictures/<uuid:picture_id>/", serving.picture, name="picture")],
    api=reads.urlpatterns,
    transfer=export.TABLES,
    audit=audit.faults,
    provides=[ErasedPictures()],
)
