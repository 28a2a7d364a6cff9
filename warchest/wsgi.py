import os

from django.core.wsgi import get_wsgi_application
from django.db import connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warchest.settings")
application = get_wsgi_application()

from campaigns.home import courier  # noqa: E402 (it needs the apps loaded)

courier.start()
if connection.vendor == "postgresql":
    from warchest.postgres import start_watchdog

    start_watchdog()
