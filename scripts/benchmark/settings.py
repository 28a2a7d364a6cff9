"""The site's own settings, with the bare page and the meter added. Only the benchmark's servers use them."""

from warchest.settings import *  # noqa: F403
from warchest.settings import MIDDLEWARE as _SITE_MIDDLEWARE

ROOT_URLCONF = "scripts.benchmark.urls"
MIDDLEWARE = ["scripts.benchmark.meter.meter", *_SITE_MIDDLEWARE]
