from django.urls import path

from campaigns.core.views import campaign, journal, notices, people

urlpatterns = [
    path("pulse/", campaign.pulse, name="pulse"),
    path("stream/", campaign.stream, name="stream"),
    path("notifications/", notices.notifications, name="notifications"),
    path("people/", people.people, name="people"),
    path("invitations/<uuid:invitation_id>/", people.invitation, name="invitation"),
    path("journal/", journal.journal, name="journal"),
    path("journal/<uuid:entry_id>/", journal.entry, name="entry"),
    path("ledger/", journal.ledger, name="ledger"),
]
site_patterns = [
    path("join/<slug:token>/", people.join, name="join"),
    path("no-mail/<str:token>/", notices.stop_mail, name="stop_mail"),
]
