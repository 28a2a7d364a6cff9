from django.conf import settings
from django.test import override_settings


def nothing_kept():
    """Within it, every figure and fragment is worked out anew."""
    dummy = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
    return override_settings(CACHES={**settings.CACHES, "local": dummy, "versioned": dummy})
