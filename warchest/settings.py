import os
from pathlib import Path
from typing import Any

from csp.constants import NONE, SELF

from warchest import __version__, environment

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the templates, static files and manual inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_dir(os.environ.get("WARCHEST_DATA_DIR", ""))
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = False

_address = environment.public_address(os.environ.get("WARCHEST_URL", ""))
# The public address with no slash at its end, or "" if the site has none.
SITE_URL = _address.origin if _address else ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *([_address.host] if _address else [])]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = bool(_address and _address.secure)
SECURE_SSL_HOST = SITE_URL.partition("://")[2] or None
SECURE_HSTS_SECONDS = 180 * 86_400 if SECURE_SSL_REDIRECT else 0
# These two ask for HSTS on every subdomain and in browsers' built-in lists, which only the domain's owner can decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

_mail = environment.mail_server(os.environ.get("EMAIL_URL", ""))
SENDS_MAIL = _mail is not None
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if _mail else 'dummy'}.EmailBackend"
EMAIL_TIMEOUT = 10
if _mail:
    EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
    EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.starttls, _mail.ssl
    DEFAULT_FROM_EMAIL = _mail.sender

# The only list of features. Each is a package of `campaigns` that imports only earlier ones.
FEATURES = [
    "core",
    "catalogue",
    "roster",
    "sheets",
    "battles",
    "pictures",
    "miniatures",
    "opposition",
    "tracker",
    "market",
    "tracks",
    "contracts",
    "strategic",
    "squads",
    "reference",
    "deals",
    "imports",
    "advice",
    "story",
    "printing",
    "manual",
    "nights",
    "atlas",
    "news",
    "transfer",
    "home",
    "demo",
]
INSTALLED_APPS = [
    "warchest",
    "accounts",
    "campaigns",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.discord",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "warchest.middleware.behind_proxy",
    "django.middleware.security.SecurityMiddleware",
    "warchest.middleware.no_lost_body",
    "warchest.middleware.CompressText",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "warchest.middleware.require_length",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "warchest.middleware.no_null_in_path",
]
ROOT_URLCONF = "warchest.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.static",
                "campaigns.templatetags.console",
                "campaigns.templatetags.insignia",
            ],
        },
    }
]
# Django's own widgets, in the language that draws them more quickly. Pages are in Django's.
FORM_RENDERER = "django.forms.renderers.Jinja2"
DATABASES = {"default": environment.database(os.environ.get("DATABASE_URL", ""), DATA_DIR)}
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "warchest_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    # Each worker's own, for figures and fragments that follow from a campaign's rows. A key names what they depend on.
    "local": {
        "BACKEND": "warchest.cache.CompressedCache",
        "LOCATION": "local",
        "TIMEOUT": 3600,
        "OPTIONS": {"MAX_ENTRIES": 2000},
    },
    # Each worker's own too, for `core.versions`: a few KB for each thing that it keeps of a campaign.
    "versioned": {
        "BACKEND": "warchest.cache.CompressedCache",
        "LOCATION": "versioned",
        "TIMEOUT": 3600,
        "OPTIONS": {"MAX_ENTRIES": 3000},
    },
    # Each machine counts API calls for itself. In the database, every read would have to wait for a write.
    "throttle": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_DIR / "throttle",
    },
}
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # It warns of errors that it also raises.
        "psycopg": {"level": "ERROR"},
        "psycopg.pool": {"level": "WARNING"},
        # The caller is told what is wrong, and scanners would fill the log.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False
STATIC_URL = "/static/"
MANUAL_DIR = ASSETS_DIR / "docs" / "play"
STATICFILES_DIRS = [ASSETS_DIR / "static", ("manual", MANUAL_DIR)]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}
# A report on the largest force has about 15 fields for each of its units.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6000
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["accounts.hashers.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "/accounts/login/"
LOGIN_REDIRECT_URL = "/"
# A group may meet only once a month.
SESSION_COOKIE_AGE = 90 * 86_400
PASSWORD_RESET_TIMEOUT = 3 * 86_400
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.SignInForm",
    "signup": "accounts.forms.SignUpForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "reset_password": "accounts.forms.ForgotPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.forms.USERNAME_VALIDATORS"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_VERIFICATION = "none"
# Nobody proves an address, so nobody can reserve one.
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# `accounts.limits` counts these three.
ACCOUNT_RATE_LIMITS = {"signup": None, "login": None, "login_failed": None}
OPEN_SIGN_UP = environment.open_sign_up(os.environ.get("WARCHEST_SIGN_UP", ""))

_discord = environment.discord_apps(
    os.environ.get("DISCORD_CLIENT_ID", ""), os.environ.get("DISCORD_CLIENT_SECRET", "")
)
DISCORD_SIGN_IN = bool(_discord)
SOCIALACCOUNT_PROVIDERS = {"discord": {"APPS": _discord, "SCOPE": ["identify"]}}
SOCIALACCOUNT_ADAPTER = "accounts.adapter.DiscordAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False

API_CALLS_PER_MINUTE = 2000
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.bearer.BearerAuthentication"],
    "DEFAULT_THROTTLE_CLASSES": ["warchest.throttle.CallsPerMinute"],
    # The `behind_proxy` middleware has already settled who calls.
    "NUM_PROXIES": 0,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_PAGINATION_CLASS": "campaigns.core.api_base.Pages",
    "EXCEPTION_HANDLER": "campaigns.core.api_base.handle_exception",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Warchest",
    "DESCRIPTION": "Shared BattleTech campaigns, and calculators for their rules.",
    "VERSION": __version__,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {"MoneyEnum": ["wp", "sp", "cbills"]},
}
