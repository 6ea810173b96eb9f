"""Django's settings. Every default is safe for one machine; docs/operator.md lists the variables."""

from pathlib import Path
from urllib.parse import quote, urlsplit

import django_stubs_ext
import environ

from operations.database import database_at
from operations.options import BucketOptions, ServiceOptions
from proofmark.environment import home_folder
from proofmark.secret_key import stored_secret_key
from values.messages import LOCALE_FOLDER

django_stubs_ext.monkeypatch()  # lets ModelAdmin[Track] and the like be written as they are typed
env = environ.Env()
_service = ServiceOptions()

HOME = home_folder()
SITE_URL = (env.str("PROOFMARK_URL", "") or "http://127.0.0.1:8000").rstrip("/")
GIT_ALLOW = tuple(env.str("PROOFMARK_GIT_ALLOW", "").replace(",", " ").split())

DEBUG = False
SECRET_KEY = env.str("PROOFMARK_SECRET_KEY", "") or stored_secret_key(HOME)
_site = urlsplit(SITE_URL)
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", _site.hostname]
CSRF_TRUSTED_ORIGINS = [f"{_site.scheme}://{_site.netloc}"]
if _site.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and the browsers' preload list, bind hosts that are not Proofmark's to bind.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    ALLAUTH_TRUSTED_PROXY_COUNT = 1

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

INSTALLED_APPS = [
    "web",
    "accounts",
    "jobs",
    "standards",
    "contests",
    "entries",
    "reviews",
    "trials",
    "dashboard",
    "judging",
    "integrity",
    "results",
    "operations",
    # Without discovery: the libraries' own admin pages show every contest's log and everyone's tokens.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "auditlog",
    "django_htmx",
    "rest_framework",
    "rest_framework.authtoken",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "auditlog.middleware.AuditlogMiddleware",
]

ROOT_URLCONF = "web.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A checkout keeps templates/ at its top; the wheel carries it inside `web`.
        "DIRS": [Path(__file__).parent.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "web.templatetags.reports",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "web.rendering.FormRenderer"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

_database_url = env.str("DATABASE_URL", "") or f"sqlite:///{quote(str(HOME))}/db.sqlite3"
DATABASES = {"default": database_at(_database_url, _service.database_connections)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},  # sign-in counts live here, and the default forgets at 300
    }
}
MEDIA_ROOT = HOME / "files"
STORAGES = {
    "default": BucketOptions().storage(),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

# A Standard of 1 MB arrives percent-encoded, and a form can hold a few fields for each of 2,000 criteria.
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 25_000

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "web.account_adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
# A venue shares one address, and so does everyone behind a proxy. So an account ("key") is guarded
# closely, and an address only against floods.
ACCOUNT_RATE_LIMITS = {
    "login": "1000/m/ip",
    "login_failed": "500/m/ip,5/5m/key",
    "signup": "500/m/ip",
    "reset_password": "200/m/ip,3/5m/key",
    "reset_password_from_key": "200/m/ip",
}

vars().update(env.email_url_config(env.str("EMAIL_URL", "") or f"filemail:///{HOME}/mail"))
EMAIL_TIMEOUT = 30

USE_TZ = True
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LOCALE_PATHS = [LOCALE_FOLDER]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rest_framework.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "PAGE_SIZE": 50,
    "COERCE_DECIMAL_TO_STRING": False,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "web.api.errors.explain_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Proofmark",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

REDIS_URL = env.str("REDIS_URL", "")
METRICS_TOKEN = _service.metrics_token.get_secret_value()

_log_lines = {
    "()": "operations.logs.Formatter",
    "as_json": _service.log_format == "json",
    "secrets": [SECRET_KEY],
}
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"lines": _log_lines},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "lines"}},
    "root": {"handlers": ["console"], "level": "ERROR" if _service.log_level == "ERROR" else "WARNING"},
    "loggers": {
        "jobs": {"level": _service.log_level},
        "django.request": {"level": "ERROR"},
        "gunicorn.error": {"level": "WARNING", "propagate": True},
        "gunicorn.access": {"level": "WARNING"},
    },
}
