from django.urls import path

from campaigns.transfer import claim_views, views

urlpatterns = [
    path("export/", views.export, name="export"),
    path("places/", claim_views.claims, name="claims"),
    path("places/<uuid:claim_id>/renew/", claim_views.renew, name="claim_renew"),
    path("places/<uuid:claim_id>/withdraw/", claim_views.withdraw, name="claim_withdraw"),
    path("archive/", views.archive, name="archive"),
    path("reopen/", views.reopen, name="campaign_reopen"),
    path("delete/", views.delete, name="campaign_delete"),
]
