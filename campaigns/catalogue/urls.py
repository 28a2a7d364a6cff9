from django.urls import path

from campaigns.catalogue import views

urlpatterns = [
    path("designs/", views.designs, name="designs"),
    path("designs/new/", views.design_new, name="design_new"),
    path("designs/suggestions/", views.design_suggestions, name="design_suggestions"),
    path("designs/tables/", views.tables, name="tables"),
    path("designs/<uuid:design_id>/", views.design, name="design"),
]
