from django.urls import path

from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.imports import export
from campaigns.imports.forces import export_views, record_views
from campaigns.imports.forces import views as force_views
from campaigns.imports.menu import menu
from campaigns.imports.uploads import catalogue_import
from campaigns.imports.uploads import views as upload_views

FEATURE = Feature(
    name="imports",
    commands=commands_in(upload_views, catalogue_import, force_views, record_views, export_views),
    pages=[
        path("files/progress/", upload_views.progress, name="upload_progress"),
        path("lists/<uuid:upload_id>/", force_views.destination, name="force_file"),
    ],
    menu=menu,
    transfer=export.TABLES,
)
