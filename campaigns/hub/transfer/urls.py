from django.urls import path

from campaigns.hub.transfer import views

urlpatterns = [
    path("export/", views.export, name="export"),
    path("places/", views.claims, name="claims"),
    path("places/<uuid:claim_id>/renew/", views.renew, name="claim_renew"),
    path("archive/", views.archive, name="archive"),
    path("reopen/", views.reopen, name="campaign_reopen"),
    path("delete/", views.delete, name="campaign_delete"),
]
