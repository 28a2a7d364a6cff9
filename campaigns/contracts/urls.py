from django.urls import include, path

from campaigns.contracts import party_views, views

of_a_party = [
    path("bid/", party_views.bid, name="bid"),
    path("pass/", party_views.pass_bid, name="pass_bid"),
    path("list/", party_views.force_list, name="list"),
    path("borrow/", party_views.borrow, name="borrow"),
    path("lend/", party_views.lend, name="lend"),
    path("support/", party_views.support, name="support"),
    path("clauses/", party_views.choose_clauses, name="clauses"),
    path("reveal/", party_views.reveal, name="reveal"),
    path("pass-over/", views.pass_over, name="pass_over"),
]

urlpatterns = [
    path("contracts/", views.board, name="contracts"),
    path("contracts/new/", views.make, name="contract_new"),
    path("contracts/league-night/", views.league, name="league_night"),
    path("contracts/standings/", views.standings, name="standings"),
    path("contracts/<uuid:contract_id>/", views.contract, name="contract"),
    path("contracts/<uuid:contract_id>/sheet/", views.sheet, name="contract_sheet"),
    path("contracts/<uuid:contract_id>/close/", views.close, name="contract_close"),
    path("contracts/<uuid:contract_id>/void/", views.void, name="contract_void"),
    path("contracts/<uuid:contract_id>/<uuid:force_id>/", include(of_a_party)),
]
