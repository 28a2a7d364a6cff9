import sys

from django.apps import AppConfig
from django.db import connection


class WarchestConfig(AppConfig):
    name = "warchest"

    def ready(self) -> None:
        from accounts.admission import INVITATIONS
        from warchest.invitations import is_invitation

        INVITATIONS.append(is_invitation)
        if connection.vendor == "postgresql":
            from warchest import pool

            pool.install()
        else:
            # The API's framework tries this import, and would load PostgreSQL's driver for nothing: 10 MB a worker.
            sys.modules.setdefault("django.contrib.postgres", None)  # type: ignore[arg-type]
