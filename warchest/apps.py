from django.apps import AppConfig


class WarchestConfig(AppConfig):
    name = "warchest"

    def ready(self) -> None:
        from accounts.admission import INVITATIONS
        from warchest.invitations import is_invitation

        INVITATIONS.append(is_invitation)
