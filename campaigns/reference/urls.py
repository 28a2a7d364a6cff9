from django.urls import path

from campaigns.reference import house_views, views

urlpatterns = [
    path("rules/", views.tables, name="rules"),
    path("rules/calculators/", views.calculators, name="calculators"),
    path("rules/glossary/", views.glossary, name="glossary"),
    path("rules/change/", house_views.change, name="rules_change"),
    path("rules/export/", house_views.export, name="rules_export"),
    path("rules/import/", house_views.load, name="rules_import"),
]
