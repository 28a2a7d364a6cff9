from django.urls import path

from campaigns.catalogue import table_views, views

urlpatterns = [
    path("designs/", views.designs, name="designs"),
    path("designs/suggestions/", views.design_suggestions, name="design_suggestions"),
    path("designs/tables/", views.tables, name="tables"),
    path("designs/<uuid:design_id>/", views.design, name="design"),
    path("designs/tables/imported/", table_views.imported_tables, name="imported_tables"),
    path("designs/tables/<uuid:table_id>/", table_views.imported_table, name="imported_table"),
]
