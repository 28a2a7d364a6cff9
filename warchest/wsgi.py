import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warchest.settings")
application = get_wsgi_application()

from campaigns.home import courier  # noqa: E402 (it needs the apps loaded)

courier.start()
