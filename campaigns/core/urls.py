from django.urls import path

from campaigns.core.views import approvals, campaign, forces, journal, notices, people

urlpatterns = [
    path("pulse/", campaign.pulse, name="pulse"),
    path("settings/", campaign.settings, name="settings"),
    path("notifications/", notices.notifications, name="notifications"),
    path("notifications/discord/", notices.connect, name="discord_connect"),
    path("notifications/discord/off/", notices.disconnect, name="discord_disconnect"),
    path("notifications/again/", notices.send_again, name="send_again"),
    path("people/", people.people, name="people"),
    path("people/<uuid:member_id>/role/", people.role, name="member_role"),
    path("people/<uuid:member_id>/remove/", people.remove, name="member_remove"),
    path("invitations/new/", people.invite, name="invite"),
    path("invitations/<uuid:invitation_id>/", people.invitation, name="invitation"),
    path("invitations/<uuid:invitation_id>/revoke/", people.revoke, name="revoke"),
    path("forces/new/", forces.found, name="force_new"),
    path("forces/<uuid:force_id>/edit/", forces.edit, name="force_edit"),
    path("forces/<uuid:force_id>/purse/", forces.purse, name="purse"),
    path("forces/<uuid:force_id>/cp/", forces.grant_cp, name="grant_cp"),
    path("forces/<uuid:force_id>/players/", forces.seat, name="seat"),
    path("requests/<uuid:approval_id>/", approvals.approval, name="approval"),
    path("requests/<uuid:approval_id>/decline/", approvals.decline, name="decline"),
    path("requests/<uuid:approval_id>/withdraw/", approvals.withdraw, name="withdraw"),
    path("journal/", journal.journal, name="journal"),
    path("journal/<uuid:entry_id>/", journal.entry, name="entry"),
    path("journal/<uuid:entry_id>/undo/", journal.undo_entry, name="undo"),
    path("ledger/", journal.ledger, name="ledger"),
]
