from django.urls import path

from campaigns.reference import views

urlpatterns = [
    path("rules/", views.tables, name="rules"),
    path("rules/calculators/", views.calculators, name="calculators"),
    path("rules/glossary/", views.glossary, name="glossary"),
]
