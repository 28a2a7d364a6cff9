from django.urls import path

from campaigns.contracts import views

urlpatterns = [
    path("contracts/", views.board, name="contracts"),
    path("contracts/standings/", views.standings, name="standings"),
    path("contracts/<uuid:contract_id>/", views.contract, name="contract"),
    path("contracts/<uuid:contract_id>/sheet/", views.sheet, name="contract_sheet"),
]
